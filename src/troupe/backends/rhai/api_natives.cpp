#include "troupe/backends/rhai/api_natives.hpp"

#include "troupe/backends/rhai/instance_host.hpp"
#include "troupe/backends/rhai/script_values.hpp"
#include "troupe/base/text.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/vm/map.hpp"

#include <format>
#include <utility>

namespace troupe::rhai {
namespace {

using vm::Type;
using vm::Value;

vm::TypeSet accepted_for(ScriptType type) {
    constexpr vm::TypeSet names = vm::number_types | Type::String;
    switch (type) {
    case ScriptType::Nil: return Type::Unit;
    case ScriptType::Bool: return Type::Bool;
    case ScriptType::Int: return Type::Int;
    case ScriptType::Float: return vm::number_types;
    case ScriptType::String: return Type::String;
    case ScriptType::Vec3: return vm::TypeSet{Type::Vec3} | Type::Map;
    case ScriptType::Entity: return Type::Entity;
    case ScriptType::Name: return names;
    case ScriptType::Who: return names | Type::Entity;
    case ScriptType::List:
    case ScriptType::Pair: return Type::Array;
    case ScriptType::Map: return Type::Map;
    case ScriptType::Any: return vm::TypeSet::any();
    }
    std::unreachable();
}

class NativeCall final : public ScriptCall {
public:
    explicit NativeCall(const vm::Call& call) : call_(call) {}

    WorldContext& context() override {
        auto& host = static_cast<InstanceHost&>(call_.machine.host());
        host.machine = &call_.machine;
        return *host.context;
    }

    bool is_nil_at(std::size_t index) override { return call_[index].is(Type::Unit); }
    ScriptValue value_at(std::size_t index) override { return to_script_value(call_.machine, call_[index]); }
    bool bool_at(std::size_t index) override { return call_[index].as_bool(); }
    std::int64_t int_at(std::size_t index) override { return call_[index].as_int(); }
    double float_at(std::size_t index) override { return call_[index].to_float(); }
    Entity entity_at(std::size_t index) override { return call_[index].as_entity(); }

    std::string_view string_at(std::size_t index) override {
        const std::string_view text = vm::text_of(call_[index]);
        call_.machine.charge_bytes(text.size());
        return text;
    }

    Vec3 vec3_at(std::size_t index) override {
        if (call_[index].is(Type::Vec3)) [[likely]]
            return call_[index].as_vec3();
        return {part_of_map(index, "x"), part_of_map(index, "y"), part_of_map(index, "z")};
    }

    ScriptName name_at(std::size_t index) override {
        return {call_[index].is(Type::String) ? std::string{string_at(index)} : display_text(call_[index])};
    }

    Who who_at(std::size_t index) override {
        if (call_[index].is(Type::Entity)) return {entity_at(index)};
        return {name_at(index).text};
    }

    void give_bool(bool value) override { result = Value::boolean(value); }
    void give_int(std::int64_t value) override { result = Value::integer(value); }
    void give_float(double value) override { result = Value::number(value); }
    void give_vec3(Vec3 value) override { result = Value::vec3(value); }
    void give_entity(Entity value) override { result = Value::entity(value); }

    void give_value(const ScriptValue& value) override { result = from_script_value(call_.machine.heap(), value); }
    void give_pair(const ScriptValue& first, const ScriptValue& second) override {
        give_value(ScriptValue::List{first, second});
    }

    void give_string(std::string_view text) override {
        call_.machine.charge_bytes(text.size());
        if (find_invalid_utf8(text)) {
            vm::fail("HostException", std::format("`{}` returned text that is not UTF-8", call_.native.name));
        }
        result = vm::make_string(call_.machine.heap(), text);
    }

    Value result;

private:
    [[nodiscard]] float part_of_map(std::size_t index, std::string_view key) const {
        const Value* part = call_[index].as<vm::Map>().find(key);
        if (part == nullptr || !part->is_number()) {
            vm::fail("TypeMismatch",
                     std::format("parameter `{}` of `{}` must be a Vec3, but this map's `{}` is no number",
                                 call_.native.parameters[index].name, call_.native.name, key));
        }
        return static_cast<float>(part->to_float());
    }

    const vm::Call& call_;
};

Value run_declared(const vm::Call& call) {
    const auto& function = *static_cast<const ScriptFunction*>(call.native.data.get());
    NativeCall native{call};
    function(native);
    return std::move(native.result);
}

} // namespace

void add_api(vm::Natives& natives, const ScriptBindings& bindings) {
    for (const ScriptApi::Function& function : bindings.overloads()) {
        vm::Native native{.name = function->name,
                          .run = run_declared,
                          .data = function,
                          .pure = function->effect == ScriptEffect::Pure};
        for (const ScriptParameter& parameter : function->parameters) {
            const vm::TypeSet types = accepted_for(parameter.type);
            native.parameters.push_back({parameter.name, parameter.is_optional ? types | Type::Unit : types});
        }
        if (function->lanes) native.lanes = *function->lanes;
        natives.add(std::move(native));
    }
}

} // namespace troupe::rhai
