#include "troupe/backends/rhai/script_values.hpp"

#include "troupe/base/text.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/vm/heap.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"
#include "troupe/vm/string.hpp"

#include <algorithm>
#include <format>
#include <limits>
#include <utility>

namespace troupe::rhai {
namespace {

using vm::Type;
using vm::Value;

/// All that handles a `ScriptValue` recurses, so its depth is bounded however high `nesting` is set.
constexpr std::uint64_t nesting_ceiling = 1'024;

/// It saturates for the whole range of integers.
std::uint64_t length_of(const vm::Range& range) {
    if (range.end < range.start) return 0;
    const std::uint64_t steps = static_cast<std::uint64_t>(range.end) - static_cast<std::uint64_t>(range.start);
    return steps + (range.inclusive && steps != std::numeric_limits<std::uint64_t>::max() ? 1 : 0);
}

/// Checks and charges for a copy before any of it is made: a small value that repeats its parts can have a vast one.
class CopyCheck {
public:
    explicit CopyCheck(vm::Machine& machine) : machine_(&machine), room_(machine.limits().value_bytes) {}

    void check(const Value& value, std::uint64_t depth = 0) {
        switch (value.type()) {
        case Type::Unit:
        case Type::Bool:
        case Type::Int:
        case Type::Float:
        case Type::Vec3:
        case Type::Entity: return;
        case Type::Char: return take(1, 1);
        case Type::String: return take(vm::text_of(value).size(), 1);
        case Type::Cell: return check(vm::content_of(value), depth);
        case Type::Blob: return open(value.as<vm::Blob>().size(), depth);
        case Type::Range: return open(length_of(value.as<vm::Range>()), depth);
        case Type::Array:
            open(value.as<vm::Array>().size(), depth);
            for (const Value& item : value.as<vm::Array>().items()) check(item, depth + 1);
            return;
        case Type::Map: return check_map(value.as<vm::Map>(), depth);
        default:
            vm::fail("TypeMismatch",
                     std::format("a value of type {} cannot leave the script", language().type_name(value)),
                     "only numbers, bools, strings, vectors, entities, `()`, and arrays and maps of these can");
        }
    }

private:
    void check_map(const vm::Map& map, std::uint64_t depth) {
        open(map.size(), depth);
        for (std::size_t slot = 0; slot < map.size(); ++slot) {
            take(sizeof(Value) + map.key(slot).size, 1);
            check(map.values()[slot], depth + 1);
        }
    }

    void open(std::uint64_t items, std::uint64_t depth) {
        const std::uint64_t nesting = std::min(machine_->limits().nesting, nesting_ceiling);
        if (depth >= nesting) vm::fail_limit("NestingLimit", "the nesting of this value", nesting, "nesting");
        take(items, sizeof(Value));
    }

    /// For one allocation, which costs an operation of its own.
    void take(std::uint64_t count, std::size_t size) {
        if (count > room_ / size) {
            vm::fail_limit("ValueSizeLimit", "the bytes in a copy of this value", machine_->limits().value_bytes,
                           "value_bytes");
        }
        room_ -= count * size;
        machine_->charge(1);
        machine_->charge_bytes(count * size);
    }

    vm::Machine* machine_;
    std::uint64_t room_;
};

ScriptValue copy_out(const Value& value) {
    ScriptValue::List items;
    switch (value.type()) {
    case Type::Bool: return value.as_bool();
    case Type::Int: return value.as_int();
    case Type::Float: return value.as_float();
    case Type::Vec3: return value.as_vec3();
    case Type::Entity: return value.as_entity();
    case Type::Char: return display_text(value);
    case Type::String: return vm::text_of(value);
    case Type::Cell: return copy_out(vm::content_of(value));
    case Type::Blob: items.assign_range(value.as<vm::Blob>().items()); return items;
    case Type::Range:
        items.resize(length_of(value.as<vm::Range>()));
        for (std::size_t at = 0; at < items.size(); ++at) {
            items[at] = value.as<vm::Range>().start + static_cast<std::int64_t>(at);
        }
        return items;
    case Type::Array:
        items.reserve(value.as<vm::Array>().size());
        for (const Value& item : value.as<vm::Array>().items()) items.push_back(copy_out(item));
        return items;
    case Type::Map: {
        const auto& map = value.as<vm::Map>();
        ScriptValue::Map entries;
        for (std::size_t slot = 0; slot < map.size(); ++slot) {
            entries.emplace(map.key(slot).view(), copy_out(map.values()[slot]));
        }
        return entries;
    }
    default: return {};
    }
}

/// Adds one to `parts` for each object that it makes.
Value build(vm::Heap& heap, const ScriptValue& value, std::uint64_t& parts) {
    using Kind = ScriptValue::Kind;
    switch (value.kind()) {
    case Kind::Nil: return {};
    case Kind::Bool: return Value::boolean(value.as_bool().value_or(false));
    case Kind::Int: return Value::integer(value.as_int().value_or(0));
    case Kind::Float: return Value::number(value.as_float().value_or(0));
    case Kind::Vec3: return Value::vec3(value.as_vec3().value_or(Vec3{}));
    case Kind::Entity: return Value::entity(value.as_entity().value_or(Entity{}));
    case Kind::String: ++parts; return from_text(heap, value.as_string().value_or(""));
    case Kind::List:
    case Kind::Map: ++parts;
    }
    if (value.kind() == Kind::List) {
        Value array = vm::Array::make(heap, value.as_list()->size());
        for (const ScriptValue& item : *value.as_list()) array.edit<vm::Array>(heap).push(build(heap, item, parts));
        return array;
    }
    Value map = vm::Map::make(heap);
    parts += value.as_map()->size();
    for (const auto& [key, item] : *value.as_map()) {
        map.edit<vm::Map>(heap).at(from_text(heap, key).as<vm::String>()) = build(heap, item, parts);
    }
    return map;
}

Value build_whole(vm::Heap& heap, const ScriptValue& value, std::uint64_t& parts) {
    heap.check_size(value.bytes() - ScriptValue{}.bytes());
    return build(heap, value, parts);
}

} // namespace

ScriptValue to_script_value(vm::Machine& machine, const Value& value) {
    CopyCheck{machine}.check(value);
    return copy_out(value);
}

Value from_text(vm::Heap& heap, std::string_view text) {
    if (!find_invalid_utf8(text)) return vm::make_string(heap, text);
    return vm::make_string(heap, as_utf8(text));
}

Value from_script_value(vm::Heap& heap, const ScriptValue& value) {
    std::uint64_t parts = 0;
    return build_whole(heap, value, parts);
}

Value copy_in(vm::Machine& machine, const ScriptValue& value) {
    std::uint64_t parts = 0;
    Value result = build_whole(machine.heap(), value, parts);
    machine.charge(parts);
    machine.charge_bytes(value.bytes());
    return result;
}

} // namespace troupe::rhai
