#pragma once

// Reading and changing a `Place`. The inline functions do plain storage and give null for anything else; `read` and
// `modify` do everything.

#include "troupe/base/function_ref.hpp"
#include "troupe/vm/interpreter/stack.hpp"
#include "troupe/vm/machine.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"

namespace troupe::vm {

/// Unlike `[[likely]]`, it can be said of each part of a condition, so that the common case takes no jump at all.
[[gnu::always_inline]] inline bool usually(bool condition) {
    return __builtin_expect(static_cast<long>(condition), 1) != 0;
}

[[gnu::always_inline]] inline const Value* peek_index(const Value& base, const Value& index) {
    if (usually(base.is(Type::Array)) && usually(index.is(Type::Int))) {
        const std::span<const Value> items = base.as<Array>().items();
        const auto position = static_cast<std::uint64_t>(index.as_int());
        return usually(position < items.size()) ? &items[position] : nullptr;
    }
    // Finding a long key is charged for, which is the slow path's job.
    return base.is(Type::Map) && is_short_text(index) ? base.as<Map>().find(index.as<String>()) : nullptr;
}

[[gnu::always_inline]] inline const Value* peek_field(const Value& base, const Place::Step& step) {
    return usually(base.is(Type::Map)) ? base.as<Map>().find(*step.field, step.operand) : nullptr;
}

/// The function that a map holds under `name`, or null.
inline const Value* own_method(const Value& receiver, const String& name) {
    const Value* field = receiver.is(Type::Map) ? receiver.as<Map>().find(name) : nullptr;
    return field != nullptr && field->is(Type::Fn) ? field : nullptr;
}

[[gnu::always_inline]] inline Value* peek_root(const Machine& machine, const Frame& frame, const Place& place) {
    switch (place.root) {
    case Place::Root::Variable: return &at(frame.registers, place.operand);
    case Place::Root::Global: return machine.instance().globals + place.operand;
    case Place::Root::Content: return &content_of(at(frame.registers, place.operand));
    case Place::Root::Self: break;
    }
    return frame.self.mode == Self::Mode::Private || frame.self.mode == Self::Mode::Exposed ? frame.self.value
                                                                                            : nullptr;
}

/// Where those steps from the root of `place` lead. With `Unique`, only if that may be changed without copying
/// anything.
template <bool Unique>
[[gnu::always_inline]] inline Value* peek(const Machine& machine, const Frame& frame, const Place& place,
                                          std::span<const Place::Step> steps) {
    if (Unique && place.read_only) return nullptr;
    const Value* value = peek_root(machine, frame, place);
    for (const Place::Step& step : steps) {
        if (value == nullptr || (Unique && !value->is_unique())) return nullptr;
        value =
            step.field != nullptr ? peek_field(*value, step) : peek_index(*value, at(frame.registers, step.operand));
    }
    return const_cast<Value*>(value);
}

template <bool Unique>
[[gnu::always_inline]] inline Value* peek(const Machine& machine, const Frame& frame, const Place& place) {
    return peek<Unique>(machine, frame, place, place.steps);
}

/// The same for the place of an instruction that reads, or with `Unique` of one that writes.
template <bool Unique, Path Shape>
[[gnu::always_inline]] inline Value* peek(const Machine& machine, const Frame& frame, Value* registers,
                                          const Instruction& instruction) {
    if constexpr (Shape == Path::Any) return peek<Unique>(machine, frame, *instruction.place);
    const auto open = [](const Value& value) {
        return !Unique || (usually(value.is_counted()) && usually(value.is_unique()));
    };
    const Value* value = &at(registers, Unique ? instruction.a : instruction.b);
    if constexpr (Shape != Path::Field) {
        if (!open(*value)) return nullptr;
        value = peek_index(*value, at(registers, instruction.c));
        if (value == nullptr) [[unlikely]]
            return nullptr;
    }
    if constexpr (Shape != Path::Index) {
        if (!open(*value)) return nullptr;
        value = peek_field(*value, instruction.place->last);
    }
    return const_cast<Value*>(value);
}

/// What the last step of `place`, which has one, is taken from.
template <bool Unique>
[[gnu::always_inline]] inline Value* peek_base(const Machine& machine, const Frame& frame, const Place& place) {
    return peek<Unique>(machine, frame, place, std::span{place.steps}.first(place.steps.size() - 1));
}

/// The vector that `place` is a part of, if that is simply stored.
template <bool Unique>
[[gnu::always_inline]] inline Value* peek_vector(const Machine& machine, const Frame& frame, const Place& place) {
    Value* base = place.last.vector_part ? peek_base<Unique>(machine, frame, place) : nullptr;
    return base != nullptr && base->is(Type::Vec3) ? base : nullptr;
}

/// 0, 1 or 2 for `x`, `y` or `z`.
[[nodiscard]] std::optional<std::uint8_t> vector_part(const String& name);
[[nodiscard]] double part_of(const Value& vector, std::size_t part);
[[nodiscard]] Value with_part(const Value& vector, std::size_t part, double number);

[[nodiscard]] Value read_field(Machine& machine, const Value& base, const String& name);
[[nodiscard]] Value read_index(Machine& machine, const Value& base, const Value& index);
[[nodiscard]] Value read(Machine& machine, const Frame& frame, const Place& place);

enum class Access : std::uint8_t {
    /// The old value is not needed.
    Replace,
    Change,
    /// `Change`, but the change is dropped where the place can only be read.
    Offer,
};

/// Lets `change` at the value in `place`. It must not run script code.
void modify(Machine& machine, const Frame& frame, const Place& place, Access access, FunctionRef<void(Value&)> change);

/// Adds or replaces the entry that `place` names, if its key is short and its map may be changed as it is. False, with
/// `value` left alone, otherwise.
[[nodiscard]] bool try_set_entry(Machine& machine, const Frame& frame, const Place& place, Value& value);

/// `place` as the `this` of a call from `frame`.
[[nodiscard]] Self bind_self(Machine& machine, const Frame& frame, const Place& place);

} // namespace troupe::vm
