#include "troupe/backends/graph/declared_call.hpp"

#include <concepts>
#include <utility>

namespace troupe::graph {
namespace {

class ValueCall final : public ScriptCall {
public:
    ValueCall(const ScriptFunction& function, std::span<const Value> args, FunctionRef<WorldContext&()> context)
        : function_(function), args_(args), context_(context) {}

    [[nodiscard]] Value run() && {
        function_(*this);
        return std::move(result_);
    }

    WorldContext& context() override { return context_(); }

    bool is_nil_at(std::size_t index) override { return std::holds_alternative<Nil>(args_[index]); }
    bool bool_at(std::size_t index) override { return std::get<bool>(args_[index]); }
    std::int64_t int_at(std::size_t index) override { return number_at<std::int64_t, double>(index); }
    double float_at(std::size_t index) override { return number_at<double, std::int64_t>(index); }
    std::string_view string_at(std::size_t index) override { return std::get<std::string>(args_[index]); }
    Vec3 vec3_at(std::size_t index) override { return std::get<Vec3>(args_[index]); }
    Entity entity_at(std::size_t index) override { return std::get<Entity>(args_[index]); }
    ScriptName name_at(std::size_t index) override { return {text_of(args_[index])}; }
    ScriptValue value_at(std::size_t index) override { return to_script_value(args_[index]); }

    Who who_at(std::size_t index) override {
        if (const auto* entity = std::get_if<Entity>(&args_[index])) return {*entity};
        std::string name = text_of(args_[index]);
        if (name == "self" && function_.effect >= ScriptEffect::OwnEntity) return {context().entity()};
        return {std::move(name)};
    }

    void give_bool(bool result) override { result_ = result; }
    void give_int(std::int64_t result) override { result_ = result; }
    void give_float(double result) override { result_ = result; }
    void give_string(std::string_view result) override { result_ = std::string{result}; }
    void give_vec3(Vec3 result) override { result_ = result; }
    void give_entity(Entity result) override { result_ = result; }
    void give_value(const ScriptValue& result) override { result_ = from_script_value(result); }
    void give_pair(const ScriptValue& /*first*/, const ScriptValue& /*second*/) override {}

private:
    template <class Wanted, class Other>
    [[nodiscard]] Wanted number_at(std::size_t index) const {
        const auto* exact = std::get_if<Wanted>(&args_[index]);
        return exact != nullptr ? *exact : static_cast<Wanted>(std::get<Other>(args_[index]));
    }

    const ScriptFunction& function_;
    std::span<const Value> args_;
    FunctionRef<WorldContext&()> context_;
    Value result_;
};

} // namespace

ScriptValue to_script_value(const Value& value) {
    const auto wrap = []<class T>(const T& held) -> ScriptValue {
        if constexpr (std::same_as<T, Nil>) {
            return {};
        } else {
            return held;
        }
    };
    return std::visit(wrap, value);
}

Value from_script_value(const ScriptValue& value) {
    switch (value.kind()) {
    case ScriptValue::Kind::Bool: return *value.as_bool();
    case ScriptValue::Kind::Int: return *value.as_int();
    case ScriptValue::Kind::Float: return *value.as_float();
    case ScriptValue::Kind::String: return std::string{*value.as_string()};
    case ScriptValue::Kind::Vec3: return *value.as_vec3();
    case ScriptValue::Kind::Entity: return *value.as_entity();
    case ScriptValue::Kind::Map:
        // Scripts may write a vector as `{x, y, z}`. With a fourth key it is something else, such as a rotation.
        if (const std::optional<Vec3> vector = value.as_vec3(); vector && value.as_map()->size() == 3) return *vector;
        return {};
    default: return {};
    }
}

bool takes(const ScriptParameter& parameter, DataType type) {
    if (type == DataType::Any && parameter.is_optional) return true;
    const bool is_number = type == DataType::Int || type == DataType::Float;
    switch (parameter.type) {
    case ScriptType::Nil: return type == DataType::Any;
    case ScriptType::Bool: return type == DataType::Bool;
    case ScriptType::Int: return type == DataType::Int;
    case ScriptType::Float: return is_number;
    case ScriptType::String: return type == DataType::String;
    case ScriptType::Vec3: return type == DataType::Vec3;
    case ScriptType::Entity: return type == DataType::Entity;
    case ScriptType::Name: return type == DataType::String || is_number;
    case ScriptType::Who: return type == DataType::String || is_number || type == DataType::Entity;
    case ScriptType::Any: return true;
    default: return false;
    }
}

Value call_declared(const ScriptFunction& function, std::span<const Value> args, FunctionRef<WorldContext&()> context) {
    return ValueCall{function, args, context}.run();
}

} // namespace troupe::graph
