#include "troupe/vm/interpreter/places.hpp"

#include <format>

namespace troupe::vm {
namespace {

std::size_t position_in(const Array& array, std::int64_t index) {
    const auto size = static_cast<std::int64_t>(array.size());
    if (index >= size || index < -size) {
        fail("IndexOutOfBounds", std::format("index {} is out of bounds for an array of length {}", index, size));
    }
    return static_cast<std::size_t>(index < 0 ? index + size : index);
}

/// Checks that there is an indirect `this`. Each use walks its whole chain, so the far links of a long one are charged.
void follow_self(Machine& machine, const Frame& frame, const Place& place) {
    constexpr std::uint32_t free_hops = 16;
    if (frame.self.mode != Self::Mode::None) {
        machine.charge(frame.self.hops > free_hops ? 1 : 0);
        return;
    }
    machine.stack().detail = &place.span;
    fail("UnboundThis", "`this` has no value here, since the function was not called as a method");
}

Value read_step(Machine& machine, const Frame& frame, const Value& base, const Place::Step& step) {
    machine.stack().detail = &step.span;
    Value result = step.field != nullptr ? read_field(machine, base, *step.field)
                                         : read_index(machine, base, at(frame.registers, step.operand));
    machine.stack().detail = nullptr;
    return result;
}

/// The key, if `step` on `base` names an entry of a map.
const String* key_of(const Frame& frame, const Value& base, const Place::Step& step) {
    if (!base.is(Type::Map)) return nullptr;
    if (step.field != nullptr) return step.field;
    const Value& index = at(frame.registers, step.operand);
    return index.is(Type::String) ? &index.as<String>() : nullptr;
}

/// The item or entry that `step` names, in a container that is now unique; null if it has no storage.
Value* edit_step(Machine& machine, const Frame& frame, Value& base, const Place::Step& step) {
    machine.stack().detail = &step.span;
    Value* result = nullptr;
    if (const String* key = key_of(frame, base, step)) {
        machine.charge_bytes(key->size);
        if (base.as<Map>().find(*key) != nullptr) result = &machine.edit<Map>(base).at(*key);
    } else if (base.is(Type::Array) && step.field == nullptr && at(frame.registers, step.operand).is(Type::Int)) {
        const std::size_t position = position_in(base.as<Array>(), at(frame.registers, step.operand).as_int());
        result = &machine.edit<Array>(base).items()[position];
    }
    machine.stack().detail = nullptr;
    return result;
}

void set_vector_part(Machine& machine, Value& base, const String& name, std::size_t part, const Value& value) {
    if (!value.is_number()) {
        fail("TypeMismatch", std::format("`{}` of a vector must be a number, not {}", name.view(),
                                         machine.language().type_name(value)));
    }
    base = with_part(base, part, value.to_float());
}

/// Stores to a step that has no storage: a new key, a part of a vector, or something of the language's.
void write_step(Machine& machine, const Frame& frame, Value& base, const Place::Step& step, Access access,
                Value value) {
    machine.stack().detail = &step.span;
    if (const String* key = key_of(frame, base, step)) {
        machine.edit<Map>(base).at(*key) = std::move(value);
    } else if (step.field == nullptr) {
        machine.language().set_index(machine, base, at(frame.registers, step.operand), std::move(value));
    } else if (const auto part = vector_part(*step.field); part && base.is(Type::Vec3)) {
        set_vector_part(machine, base, *step.field, *part, value);
    } else if (!machine.language().set_field(machine, base, *step.field, std::move(value)) && access != Access::Offer) {
        fail("PropertyNotFound", std::format("{} has no property `{}` that can be set",
                                             machine.language().type_name(base), step.field->view()));
    }
    machine.stack().detail = nullptr;
}

void modify_steps(Machine& machine, const Frame& frame, Value& root, std::span<const Place::Step> steps, Access access,
                  FunctionRef<void(Value&)> change) {
    Value* base = &root;
    for (; !steps.empty(); steps = steps.subspan(1)) {
        Value* stored = edit_step(machine, frame, *base, steps.front());
        if (stored == nullptr) break;
        base = stored;
    }
    if (steps.empty()) {
        change(*base);
        return;
    }
    const bool replaced = steps.size() == 1 && access == Access::Replace;
    const Value before = replaced ? Value{} : read_step(machine, frame, *base, steps.front());
    Value after = before;
    modify_steps(machine, frame, after, steps.subspan(1), access, change);
    if (replaced || !after.is_identical(before)) {
        write_step(machine, frame, *base, steps.front(), steps.size() == 1 ? access : Access::Offer, std::move(after));
    }
}

} // namespace

std::optional<std::uint8_t> vector_part(const String& name) {
    const std::string_view text = name.view();
    if (text.size() != 1 || text[0] < 'x' || text[0] > 'z') return std::nullopt;
    return static_cast<std::uint8_t>(text[0] - 'x');
}

double part_of(const Value& vector, std::size_t part) {
    const Vec3 parts = vector.as_vec3();
    return part == 0 ? parts.x : (part == 1 ? parts.y : parts.z);
}

Value with_part(const Value& vector, std::size_t part, double number) {
    const Vec3 old = vector.as_vec3();
    const auto fresh = static_cast<float>(number);
    return Value::vec3({part == 0 ? fresh : old.x, part == 1 ? fresh : old.y, part == 2 ? fresh : old.z});
}

Value read_field(Machine& machine, const Value& base, const String& name) {
    if (base.is(Type::Map)) {
        machine.charge_bytes(name.size);
        const Value* found = base.as<Map>().find(name);
        return found != nullptr ? *found : Value{};
    }
    if (base.is(Type::Vec3)) {
        if (const auto part = vector_part(name)) return Value::number(part_of(base, *part));
    }
    return machine.language().get_field(machine, base, name);
}

Value read_index(Machine& machine, const Value& base, const Value& index) {
    if (base.is(Type::Array) && index.is(Type::Int)) {
        return base.as<Array>().items()[position_in(base.as<Array>(), index.as_int())];
    }
    if (base.is(Type::Map) && index.is(Type::String)) return read_field(machine, base, index.as<String>());
    return machine.language().get_index(machine, base, index);
}

Value read(Machine& machine, const Frame& frame, const Place& place) {
    if (const Value* vector = peek_vector<false>(machine, frame, place)) {
        return Value::number(part_of(*vector, *place.last.vector_part));
    }
    Value held;
    const Value* value = peek_root(machine, frame, place);
    if (value == nullptr) {
        follow_self(machine, frame, place);
        held = read(machine, *frame.self.frame, *frame.self.place);
        value = &held;
    }
    for (const Place::Step& step : place.steps) {
        held = read_step(machine, frame, *value, step);
        value = &held;
    }
    return *value;
}

void modify(Machine& machine, const Frame& frame, const Place& place, Access access, FunctionRef<void(Value&)> change) {
    if (place.read_only) {
        const std::string_view name = frame.function->source->text().substr(place.span.offset, place.span.length);
        fail("ConstantModified", std::format("cannot change the constant `{:.200}`", name));
    }
    if (Value* root = peek_root(machine, frame, place)) {
        modify_steps(machine, frame, *root, place.steps, access, change);
        return;
    }
    follow_self(machine, frame, place);
    modify(machine, *frame.self.frame, *frame.self.place, Access::Offer,
           [&](Value& self) { modify_steps(machine, frame, self, place.steps, access, change); });
}

bool try_set_entry(Machine& machine, const Frame& frame, const Place& place, Value& value) {
    Value* map = place.steps.empty() ? nullptr : peek_base<true>(machine, frame, place);
    const String* key = map != nullptr && map->is_unique() ? key_of(frame, *map, place.last) : nullptr;
    if (key == nullptr || !key->is_short()) return false;
    machine.stack().detail = &place.last.span;
    machine.edit<Map>(*map).at(*key) = std::move(value);
    machine.stack().detail = nullptr;
    return true;
}

Self bind_self(Machine& machine, const Frame& frame, const Place& place) {
    const bool from_self = place.root == Place::Root::Self;
    if (from_self && place.steps.empty()) return frame.self;
    const bool is_private = from_self ? frame.self.mode == Self::Mode::Private : place.root == Place::Root::Variable;
    if (is_private || place.steps.empty()) {
        if (Value* value = peek<true>(machine, frame, place)) {
            return {.mode = is_private ? Self::Mode::Private : Self::Mode::Exposed, .value = value};
        }
    }
    const bool chained = from_self && frame.self.mode == Self::Mode::Indirect;
    const auto hops = static_cast<std::uint32_t>((chained ? frame.self.hops : 0) + place.steps.size());
    if (hops > Stack::deepest_recursion) machine.stack().fail_depth();
    return {.mode = Self::Mode::Indirect, .hops = hops, .place = &place, .frame = &frame};
}

} // namespace troupe::vm
