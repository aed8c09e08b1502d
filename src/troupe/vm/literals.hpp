#pragma once

#include "troupe/vm/heap.hpp"
#include "troupe/vm/value.hpp"

#include <optional>
#include <string_view>
#include <unordered_map>

namespace troupe::vm {

/// The constants of a program. They are frozen, so all its instances share them, and they last as long as this does.
class Literals {
public:
    Literals();
    /// For code that is compiled, run and thrown away by one instance (`eval`). Its constants are counted values on
    /// that instance's heap, so those that the script keeps outlive the code.
    explicit Literals(Heap& instance_heap);

    /// Equal texts give the same object.
    [[nodiscard]] Value string(std::string_view text);
    /// A deep copy of `value` that may be a constant; nothing if it holds a function, a cell or a foreign value.
    /// Parts that are constants already are shared, so their programs must outlive this. It recurses into the rest.
    [[nodiscard]] std::optional<Value> freeze(const Value& value);

    /// Whether `value` is a frozen string from `string`, so that comparing two such is comparing their addresses.
    [[nodiscard]] bool is_interned(const Value& value) const {
        return value.is(Type::String) && !value.is_counted() && value.object()->heap == &own_heap_;
    }

private:
    Value seal(Value fresh) const;

    Allowance allowance_;
    Heap own_heap_;
    Heap* heap_;
    std::unordered_map<std::string_view, Value> strings_;
};

} // namespace troupe::vm
