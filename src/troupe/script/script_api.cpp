#include "troupe/script/script_api.hpp"

#include "troupe/base/operation_rates.hpp"
#include "troupe/script/check/subjects.hpp"
#include "troupe/vm/native.hpp"

#include <array>
#include <format>
#include <stdexcept>

namespace troupe {
namespace {

ScriptActionValue action_value_at(ScriptType type, ScriptCall& call, std::size_t index) {
    switch (type) {
    case ScriptType::Bool: return call.bool_at(index);
    case ScriptType::Int: return call.int_at(index);
    case ScriptType::Float: return call.float_at(index);
    case ScriptType::Vec3: return call.vec3_at(index);
    case ScriptType::Entity: return call.entity_at(index);
    case ScriptType::Name: return call.name_at(index).text;
    default: return std::string{call.string_at(index)};
    }
}

void invoke_action(const ScriptFunction& function, ScriptCall& call) {
    ScriptCommand::Action action{.name = function.name};
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        const ScriptParameter& parameter = function.parameters[index];
        if (parameter.is_optional && call.is_nil_at(index)) continue;
        action.args.emplace(parameter.name, action_value_at(parameter.type, call, index));
    }
    call.context().push_command(std::move(action));
}

void invoke_absent(const ScriptFunction& function, ScriptCall& /*call*/) {
    throw std::runtime_error{function.documentation};
}

void invoke_world_reader(const ScriptFunction& function, ScriptCall& call) {
    call.context().charge(further_operations_per_look);
    (*static_cast<const ScriptFunction*>(function.callable.get()))(call);
}

} // namespace

std::string_view name_of(ScriptType type) {
    constexpr std::array<std::string_view, 13> names{"nil",  "bool", "int",  "float", "string", "Vec3", "Entity",
                                                     "name", "who",  "list", "map",   "any",    "pair"};
    return names.at(std::to_underlying(type));
}

void detail::ArgumentPlace::refuse(ScriptType wanted, const ScriptValue& found) const {
    throw std::invalid_argument{std::format("parameter `{}` of `{}` holds {} where it needs the type {}",
                                            function.parameters.at(index).name, function.name, describe(found.kind()),
                                            name_of(wanted))};
}

ScriptApi::Function ScriptApi::finish(std::string_view name, Names parameters, std::string_view documentation,
                                      ScriptFunction bound, const vm::LaneForm* lanes) const {
    if (parameters.size() != bound.parameters.size()) {
        throw std::invalid_argument{std::format("the script function `{}` takes {} parameters, but {} are named", name,
                                                bound.parameters.size(), parameters.size())};
    }
    bound.name = name;
    bound.documentation = documentation;
    bound.section = section_;
    bound.extension = extension_;
    auto parameter = bound.parameters.begin();
    for (const std::string_view written : parameters) {
        const std::size_t equals = written.find('=');
        const std::string_view head = written.substr(0, equals);
        const std::size_t colon = head.find(':');
        parameter->name = head.substr(0, colon);
        if (colon != std::string_view::npos) {
            parameter->subject = head.substr(colon + 1);
            if (!script::is_subject(parameter->subject)) {
                throw std::invalid_argument{
                    std::format("the parameter `{}` of `{}` has an unknown subject", head, name)};
            }
        }
        if (equals != std::string_view::npos) parameter->default_text = written.substr(equals + 1);
        ++parameter;
    }
    if (lanes != nullptr) bound.lanes = std::make_shared<const vm::LaneForm>(*lanes);
    if (bound.effect == ScriptEffect::ReadsWorld) {
        bound.callable = std::make_shared<const ScriptFunction>(bound);
        bound.invoke = invoke_world_reader;
    }
    return std::make_shared<const ScriptFunction>(std::move(bound));
}

void ScriptApi::absent(std::string_view name, std::string_view message) {
    constexpr std::size_t most_arguments = 8;
    // A command's effect, so that no compiler calls it ahead of time and no script's transform is staged for it.
    ScriptFunction stand_in{.name = std::string{name},
                            .effect = ScriptEffect::QueuesCommand,
                            .is_read_only = false,
                            .is_absent = true,
                            .documentation = std::string{message},
                            .extension = extension_,
                            .invoke = invoke_absent};
    while (stand_in.parameters.size() <= most_arguments) {
        absent_.push_back(std::make_shared<const ScriptFunction>(stand_in));
        stand_in.parameters.push_back({.name = "argument", .type = ScriptType::Any});
    }
}

void ScriptApi::add_action(std::string_view name, Names parameters, std::string_view documentation,
                           ScriptFunction bound) {
    bound.effect = ScriptEffect::QueuesCommand;
    bound.is_read_only = false;
    bound.is_action = true;
    bound.invoke = invoke_action;
    functions_.push_back(finish(name, parameters, documentation, std::move(bound)));
}

} // namespace troupe
