#include "troupe/backends/rhai/script_values.hpp"

#include "troupe/vm/map.hpp"
#include "troupe/vm/sequence.hpp"
#include "troupe/vm/string.hpp"

#include <utility>

namespace troupe::rhai {
namespace {

ScriptValue copy_out(vm::Machine& machine, const vm::Value& value, std::uint64_t depth) {
    const std::uint64_t nesting = machine.limits().nesting;
    if (depth > nesting) vm::fail_limit("NestingLimit", "the nesting of this value", nesting, "nesting");
    machine.charge(1);
    switch (value.type()) {
    case vm::Type::Unit: return {};
    case vm::Type::Bool: return value.as_bool();
    case vm::Type::Int: return value.as_int();
    case vm::Type::Float: return value.as_float();
    case vm::Type::Vec3: return value.as_vec3();
    case vm::Type::Entity: return value.as_entity();
    case vm::Type::String: machine.charge_bytes(vm::text_of(value).size()); return vm::text_of(value);
    case vm::Type::Array: {
        ScriptValue::List items;
        for (const vm::Value& item : value.as<vm::Array>().items()) items.push_back(copy_out(machine, item, depth + 1));
        return items;
    }
    case vm::Type::Map: {
        const auto& map = value.as<vm::Map>();
        ScriptValue::Map entries;
        for (std::size_t slot = 0; slot < map.size(); ++slot) {
            entries.emplace(map.key(slot).view(), copy_out(machine, map.values()[slot], depth + 1));
        }
        return entries;
    }
    default: vm::fail("TypeMismatch", "this value cannot leave the script");
    }
}

} // namespace

ScriptValue to_script_value(vm::Machine& machine, const vm::Value& value) {
    return copy_out(machine, value, 0);
}

vm::Value from_script_value(vm::Heap& heap, const ScriptValue& value) {
    switch (value.kind()) {
    case ScriptValue::Kind::Nil: return {};
    case ScriptValue::Kind::Bool: return vm::Value::boolean(*value.as_bool());
    case ScriptValue::Kind::Int: return vm::Value::integer(*value.as_int());
    case ScriptValue::Kind::Float: return vm::Value::number(*value.as_float());
    case ScriptValue::Kind::String: return vm::make_string(heap, *value.as_string());
    case ScriptValue::Kind::Vec3: return vm::Value::vec3(*value.as_vec3());
    case ScriptValue::Kind::Entity: return vm::Value::entity(*value.as_entity());
    case ScriptValue::Kind::List: {
        vm::Value array = vm::Array::make(heap, value.as_list()->size());
        for (const ScriptValue& item : *value.as_list())
            array.edit<vm::Array>(heap).push(from_script_value(heap, item));
        return array;
    }
    case ScriptValue::Kind::Map: {
        vm::Value map = vm::Map::make(heap);
        for (const auto& [key, item] : *value.as_map()) {
            map.edit<vm::Map>(heap).at(vm::make_string(heap, key).as<vm::String>()) = from_script_value(heap, item);
        }
        return map;
    }
    }
    std::unreachable();
}

} // namespace troupe::rhai
