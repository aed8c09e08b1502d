#pragma once

#include "troupe/vm/fault.hpp"
#include "troupe/vm/operators.hpp"
#include "troupe/vm/string.hpp"

#include <string>
#include <string_view>

namespace troupe::vm {

struct Native;

/// What the IR's operations mean for the types that the VM does not settle itself. Each throws a `Fault` for what
/// makes no sense, and charges the machine for long work. Threads share it, and lanes may repeat any call that they
/// make, so these depend on their arguments alone.
class Language {
public:
    virtual ~Language() = default;

    /// As scripts and messages name it.
    [[nodiscard]] virtual std::string_view type_name(const Value& value) const = 0;
    [[nodiscard]] virtual std::string_view type_name(Type type) const = 0;

    /// See `BinaryOp` for what never gets here. `left` is unique when it is a temporary, so it can be grown in place.
    [[nodiscard]] virtual Value binary(Machine& machine, BinaryOp op, Value left, const Value& right) const = 0;
    virtual void update(Machine& machine, BinaryOp op, Value& target, const Value& right) const = 0;

    /// The VM does the fields of maps (a missing one reads as `()`), and `x`, `y` and `z` of a Vec3.
    [[nodiscard]] virtual Value get_field(Machine& machine, const Value& base, const String& name) const = 0;
    /// The native that gives that field of every value of the type, or null.
    [[nodiscard]] virtual const Native* getter(Type /*type*/, std::string_view /*name*/) const { return nullptr; }
    /// Returns false if the field can only be read.
    virtual bool set_field(Machine& machine, Value& base, const String& name, Value value) const = 0;
    /// The VM does an array with an Int (from the end if negative) and a map with a String.
    [[nodiscard]] virtual Value get_index(Machine& machine, const Value& base, const Value& index) const = 0;
    virtual void set_index(Machine& machine, Value& base, const Value& index, Value value) const = 0;

    /// Sets `item` to the next of `iterable`, or returns false at the end. `cursor` starts as `()` and is the
    /// language's to use. The VM does arrays and ranges.
    virtual bool next(Machine& machine, const Value& iterable, Value& cursor, Value& item) const = 0;

    /// Appends `value` to `string` as interpolation shows it. The VM does strings and Ints.
    virtual void append_text(Machine& machine, Value& string, const Value& value) const = 0;

    /// What `catch` receives for a fault of kind `Error`, whose trace ends in the catching function.
    [[nodiscard]] virtual Value caught(Machine& machine, const Fault& fault) const = 0;
    /// The message for a value that was thrown and never caught. It is brief whatever the value, and never fails.
    [[nodiscard]] virtual std::string describe_thrown(const Value& value) const = 0;
};

} // namespace troupe::vm
