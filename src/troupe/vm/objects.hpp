#pragma once

// The small kinds of heap object.

#include "troupe/vm/sequence.hpp"
#include "troupe/vm/value.hpp"

#include <memory>
#include <span>
#include <string_view>
#include <typeinfo>

namespace troupe::vm {

struct Function;
class Namespace;

/// A variable that closures share; see `Heap::make_cell`. It is never copied on write.
struct Cell : Object {
    static constexpr Type object_type = Type::Cell;

    Value content;
    Cell* previous;
    Cell* next;
    std::uint32_t owner;
};

[[nodiscard]] inline Value& content_of(const Value& cell) {
    return static_cast<Cell*>(cell.object())->content;
}

/// A function as a value.
struct Fn : Object {
    static constexpr Type object_type = Type::Fn;

    /// A string.
    Value name;
    /// A closure's code. Where it is null, each call looks `name` up by arity: in `names`, then among the natives.
    const Function* function;
    const Namespace* names;
    /// An array of leading arguments (a closure's cells, then what was curried), or `()`.
    Value bound;

    [[nodiscard]] std::span<const Value> bound_arguments() const {
        return bound.is(Type::Array) ? bound.as<Array>().items() : std::span<const Value>{};
    }
};

[[nodiscard]] Value make_fn(Heap& heap, Value name, const Function* function, const Namespace* names, Value bound = {});

struct Range : Object {
    static constexpr Type object_type = Type::Range;

    std::int64_t start;
    std::int64_t end;
    bool inclusive;
};

[[nodiscard]] Value make_range(Heap& heap, std::int64_t start, std::int64_t end, bool inclusive);

/// The content of a value whose type is defined outside the VM.
class ForeignData {
public:
    virtual ~ForeignData() = default;
    [[nodiscard]] virtual std::string_view type_name() const = 0;
    /// What `Parameter::foreign` is matched against. A class that wraps values of many types gives the wrapped one.
    [[nodiscard]] virtual const std::type_info& type() const { return typeid(*this); }
    /// Called when a shared value is about to be edited.
    [[nodiscard]] virtual std::unique_ptr<ForeignData> clone() const = 0;
};

struct Foreign : Object {
    static constexpr Type object_type = Type::Foreign;

    std::unique_ptr<ForeignData> data;
};

[[nodiscard]] Value make_foreign(Heap& heap, std::unique_ptr<ForeignData> data);

} // namespace troupe::vm
