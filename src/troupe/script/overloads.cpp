#include "troupe/script/overloads.hpp"

#include "troupe/vm/native.hpp"

#include <algorithm>
#include <format>

namespace troupe::script {
namespace {

/// Each doubles the number of forms, so past this many vectors the rest are given whole.
constexpr std::size_t most_spread_vectors = 4;

struct Form {
    /// Where one of the declared parameters is among the arguments.
    struct Source {
        std::size_t index = 0;
        bool is_spread = false;
    };

    ScriptApi::Function declared;
    /// Shorter than the parameters, if some are left out.
    std::vector<Source> sources;
};

/// Shows the arguments of a form as those of the declaration.
class FormCall final : public ScriptCall {
public:
    FormCall(const Form& form, ScriptCall& call) : form_(&form), call_(&call) {}

    WorldContext& context() override { return call_->context(); }
    bool is_nil_at(std::size_t index) override { return index >= form_->sources.size() || call_->is_nil_at(at(index)); }
    bool bool_at(std::size_t index) override { return call_->bool_at(at(index)); }
    std::int64_t int_at(std::size_t index) override { return call_->int_at(at(index)); }
    double float_at(std::size_t index) override { return call_->float_at(at(index)); }
    std::string_view string_at(std::size_t index) override { return call_->string_at(at(index)); }
    Entity entity_at(std::size_t index) override { return call_->entity_at(at(index)); }
    ScriptName name_at(std::size_t index) override { return call_->name_at(at(index)); }
    Who who_at(std::size_t index) override { return call_->who_at(at(index)); }
    ScriptValue value_at(std::size_t index) override { return call_->value_at(at(index)); }

    Vec3 vec3_at(std::size_t index) override {
        if (!form_->sources[index].is_spread) return call_->vec3_at(at(index));
        const auto part = [&](std::size_t offset) { return static_cast<float>(call_->float_at(at(index) + offset)); };
        return {part(0), part(1), part(2)};
    }

    void give_bool(bool result) override { call_->give_bool(result); }
    void give_int(std::int64_t result) override { call_->give_int(result); }
    void give_float(double result) override { call_->give_float(result); }
    void give_string(std::string_view result) override { call_->give_string(result); }
    void give_vec3(Vec3 result) override { call_->give_vec3(result); }
    void give_entity(Entity result) override { call_->give_entity(result); }
    void give_value(const ScriptValue& result) override { call_->give_value(result); }
    void give_pair(const ScriptValue& first, const ScriptValue& second) override { call_->give_pair(first, second); }

private:
    [[nodiscard]] std::size_t at(std::size_t index) const { return form_->sources[index].index; }

    const Form* form_;
    ScriptCall* call_;
};

void invoke_form(const ScriptFunction& function, ScriptCall& call) {
    const Form& form = *static_cast<const Form*>(function.callable.get());
    FormCall arranged{form, call};
    (*form.declared)(arranged);
}

std::string name_of_part(const std::string& vector, std::size_t part) {
    if (vector == "v") return {"xyz"[part]};
    return vector == "color" ? std::string{"rgb"[part]} : std::format("{}.{}", vector, "xyz"[part]);
}

/// Takes the first `count` parameters. Bit k of `spread` is for the k-th vector among them.
ScriptApi::Function make_form(const ScriptApi::Function& declared, std::size_t count, unsigned spread) {
    ScriptFunction function = *declared;
    function.parameters.clear();
    if (spread != 0) function.lanes.reset();
    for (std::size_t all = declared->parameters.size(); function.lanes && all > count; --all)
        function.lanes = function.lanes->shorter;
    Form form{declared, {}};
    for (const ScriptParameter& parameter : std::span{declared->parameters}.first(count)) {
        const bool is_spread = parameter.type == ScriptType::Vec3 && (std::exchange(spread, spread >> 1U) & 1U) != 0;
        form.sources.push_back({function.parameters.size(), is_spread});
        if (!is_spread) function.parameters.push_back(parameter);
        for (std::size_t part = 0; is_spread && part < 3; ++part) {
            function.parameters.push_back({.name = name_of_part(parameter.name, part), .type = ScriptType::Float});
        }
    }
    function.invoke = invoke_form;
    function.callable = std::make_shared<const Form>(std::move(form));
    return std::make_shared<const ScriptFunction>(std::move(function));
}

} // namespace

std::vector<ScriptApi::Function> other_forms_of(const ScriptApi::Function& function) {
    const std::span<const ScriptParameter> parameters = function->parameters;
    std::size_t required = parameters.size();
    while (required > 0 && parameters[required - 1].is_optional) --required;

    std::vector<ScriptApi::Function> forms;
    for (std::size_t count = required; count <= parameters.size(); ++count) {
        std::size_t vectors = std::ranges::count(parameters.first(count), ScriptType::Vec3, &ScriptParameter::type);
        vectors = function->effect == ScriptEffect::Pure ? 0 : std::min(vectors, most_spread_vectors);
        for (unsigned spread = count == parameters.size() ? 1 : 0; spread < 1U << vectors; ++spread) {
            forms.push_back(make_form(function, count, spread));
        }
    }
    return forms;
}

} // namespace troupe::script
