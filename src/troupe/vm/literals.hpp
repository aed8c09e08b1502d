#pragma once

#include "troupe/vm/heap.hpp"
#include "troupe/vm/value.hpp"

#include <map>
#include <mutex>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace troupe::vm {

class Map;
struct Shape;
struct String;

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

    /// From now on `freeze` gives a constant that is here already in place of its like, so that compiling another
    /// version of a script adds only what has changed.
    void begin_reuse();

    /// Gives a map that has grown key by key a frozen shape, as a literal's has, if its keys are all interned and no
    /// more than a few hundred shapes have been asked for. Any thread may do this to a map of its own.
    void freeze_shape(const Map& map) const;

    /// Whether `value` is a frozen string from `string`, so that comparing two such is comparing their addresses.
    [[nodiscard]] bool is_interned(const Value& value) const {
        return value.is(Type::String) && !value.is_counted() && value.object()->heap == &own_heap_;
    }

private:
    /// Both the hash and the equality of constants, whose parts are compared by identity.
    struct Likeness {
        std::size_t operator()(const Value& constant) const;
        bool operator()(const Value& left, const Value& right) const;
    };

    /// Maps with the same keys in the same order have one shape, so that lanes can tell them alike by its address.
    using Shapes = std::map<std::vector<const String*>, Shape*>;

    /// Those that `freeze_shape` has made, while scripts ran.
    struct LateShapes {
        std::mutex mutex;
        Heap heap;
        Shapes shapes;
    };

    Value seal(Value fresh) const;
    Value seal_or_reuse(Value fresh);
    void share_shape(Map& map);

    Allowance allowance_;
    Heap own_heap_;
    Heap* heap_;
    std::unordered_map<std::string_view, Value> strings_;
    Shapes shapes_;
    mutable LateShapes late_{.heap = Heap{allowance_}};
    /// The other constants: in the first until `begin_reuse`, and then in the second.
    std::vector<Value> unindexed_;
    std::unordered_set<Value, Likeness, Likeness> reusable_;
    bool reuses_ = false;
};

/// A frozen `[]`.
[[nodiscard]] const Value& empty_array();

} // namespace troupe::vm
