#include "troupe/backends/rhai/declared_native.hpp"

#include "troupe/backends/rhai/instance_host.hpp"
#include "troupe/backends/rhai/script_values.hpp"
#include "troupe/rhai/compiler/host_variables.hpp"
#include "troupe/rhai/engine_realm.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"

#include <array>
#include <format>
#include <utility>

namespace troupe::rhai {
namespace {

using vm::Type;
using vm::TypeSet;
using vm::Value;

TypeSet exact_types(ScriptType type) {
    switch (type) {
    case ScriptType::Nil: return Type::Unit;
    case ScriptType::Bool: return Type::Bool;
    case ScriptType::Int: return Type::Int;
    case ScriptType::Float: return Type::Float;
    case ScriptType::String:
    case ScriptType::Name: return Type::String;
    case ScriptType::Vec3: return Type::Vec3;
    case ScriptType::Entity: return Type::Entity;
    case ScriptType::Who: return TypeSet{Type::String} | Type::Entity;
    case ScriptType::List:
    case ScriptType::Pair: return Type::Array;
    case ScriptType::Map: return Type::Map;
    case ScriptType::Any:
        return vm::number_types | Type::Unit | Type::Bool | Type::String | Type::Vec3 | Type::Entity | Type::Array |
               Type::Map;
    }
    std::unreachable();
}

TypeSet loose_types(const ScriptParameter& parameter) {
    const TypeSet types =
        parameter.is_optional ? exact_types(parameter.type) | Type::Unit : exact_types(parameter.type);
    switch (parameter.type) {
    case ScriptType::Float: return types | Type::Int;
    case ScriptType::String: return types | Type::Char;
    case ScriptType::Name:
    case ScriptType::Who: return types | Type::Char | vm::number_types;
    case ScriptType::Vec3: return types | Type::Map;
    case ScriptType::List: return types | Type::Blob | Type::Range;
    case ScriptType::Any: return TypeSet::any();
    default: return types;
    }
}

/// Nothing if it varies.
std::optional<Type> result_type(const ScriptFunction& function) {
    if (function.result_is_optional) return std::nullopt;
    switch (function.result) {
    case ScriptType::Nil: return Type::Unit;
    case ScriptType::Bool: return Type::Bool;
    case ScriptType::Int: return Type::Int;
    case ScriptType::Float: return Type::Float;
    case ScriptType::String: return Type::String;
    case ScriptType::Vec3: return Type::Vec3;
    case ScriptType::Entity: return Type::Entity;
    case ScriptType::List:
    case ScriptType::Pair: return Type::Array;
    case ScriptType::Map: return Type::Map;
    default: return std::nullopt;
    }
}

class NativeCall final : public ScriptCall {
public:
    /// With a `lane_host`, it is made on behalf of that row's lane.
    explicit NativeCall(const vm::Call& call, vm::Host* lane_host = nullptr, std::size_t row = 0)
        : call_(call), function_(*static_cast<const ScriptFunction*>(call.native.data.get())), lane_host_(lane_host),
          row_(row) {}

    [[nodiscard]] Value run() && {
        binding::run_host_code([this] { function_(*this); });
        return std::move(result_);
    }

    WorldContext& context() override {
        auto& host = static_cast<InstanceHost&>(lane_host_ != nullptr ? *lane_host_ : call_.machine.host());
        host.machine = &call_.machine;
        return lane_host_ != nullptr ? host.run->peek(row_, host) : *host.context;
    }

    bool is_nil_at(std::size_t index) override { return call_[index].is(Type::Unit); }
    bool bool_at(std::size_t index) override { return call_[index].as_bool(); }
    std::int64_t int_at(std::size_t index) override { return call_[index].as_int(); }
    double float_at(std::size_t index) override { return call_[index].to_float(); }
    Entity entity_at(std::size_t index) override { return call_[index].as_entity(); }

    std::string_view string_at(std::size_t index) override {
        const Value* text = &call_[index];
        if (!text->is(Type::String)) text = &made_.emplace_back(from_text(call_.machine.heap(), display_text(*text)));
        call_.machine.charge_bytes(vm::text_of(*text).size());
        return vm::text_of(*text);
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

    ScriptValue value_at(std::size_t index) override {
        try {
            return to_script_value(call_.machine, call_[index]);
        } catch (vm::Fault& fault) {
            if (fault.kind == vm::Fault::Kind::Error)
                fault.message = std::format("{}: {}", naming(index), fault.message);
            throw;
        }
    }

    void give_bool(bool value) override { result_ = Value::boolean(value); }
    void give_int(std::int64_t value) override { result_ = Value::integer(value); }
    void give_float(double value) override { result_ = Value::number(value); }
    void give_vec3(Vec3 value) override { result_ = Value::vec3(value); }
    void give_entity(Entity value) override { result_ = Value::entity(value); }
    void give_value(const ScriptValue& value) override { result_ = copy_in(call_.machine, value); }

    void give_string(std::string_view text) override {
        call_.machine.charge_bytes(text.size());
        result_ = from_text(call_.machine.heap(), text);
    }

    void give_pair(const ScriptValue& first, const ScriptValue& second) override {
        const std::array both{copy_in(call_.machine, first), copy_in(call_.machine, second)};
        result_ = vm::Array::copy_of(call_.machine.heap(), both);
    }

private:
    [[nodiscard]] std::string naming(std::size_t index) const {
        return std::format("parameter `{}` of `{}`", function_.parameters[index].name, function_.name);
    }

    [[nodiscard]] float part_of_map(std::size_t index, std::string_view key) const {
        const Value* part = call_[index].as<vm::Map>().find(key);
        if (part == nullptr || !part->is_number()) {
            vm::fail("TypeMismatch",
                     std::format("{} must be a Vec3, but this map's `{}` is no number", naming(index), key));
        }
        return static_cast<float>(part->to_float());
    }

    const vm::Call& call_;
    const ScriptFunction& function_;
    vm::Host* lane_host_;
    std::size_t row_;
    /// The strings that stand for chars.
    std::vector<Value> made_;
    Value result_;
};

Value run_for_lane(const vm::Call& call, vm::Host& host, std::size_t row) {
    return NativeCall{call, &host, row}.run();
}

Value run_declared(const vm::Call& call) {
    return NativeCall{call}.run();
}

/// What the script has assigned to the global in this call, or else its own value.
Value read_global(const vm::Call& call) {
    const auto& global = *static_cast<const ScriptFunction*>(call.native.data.get());
    const Value* cell = static_cast<InstanceHost&>(call.machine.host()).variables.find_cell(global.name);
    return cell != nullptr ? vm::content_of(*cell) : run_declared(call);
}

} // namespace

vm::Native declared_native(const ScriptApi::Function& function, Fit fit) {
    vm::Native native{
        .name = function->name, .run = run_declared, .data = function, .pure = function->effect == ScriptEffect::Pure};
    for (const ScriptParameter& parameter : function->parameters) {
        native.parameters.push_back(
            {parameter.name, fit == Fit::Exact ? exact_types(parameter.type) : loose_types(parameter)});
    }
    if (function->lanes) native.lanes = *function->lanes;
    if (function->is_read_only) {
        native.reading = {.run = run_for_lane,
                          .is_alike = function->effect == ScriptEffect::ReadsGame,
                          .result = result_type(*function)};
    }
    return native;
}

vm::Native global_native(const ScriptApi::Function& global) {
    vm::Native native = declared_native(global);
    native.name.insert(0, host_variable::reader_prefix);
    native.run = read_global;
    native.pure = false;
    return native;
}

const ScriptFunction* declaration_of(const vm::Native& native) {
    const bool is_declared = native.run == run_declared || native.run == read_global;
    return is_declared ? static_cast<const ScriptFunction*>(native.data.get()) : nullptr;
}

} // namespace troupe::rhai
