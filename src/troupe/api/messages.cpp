#include "troupe/api/commands.hpp"
#include "troupe/api/declarations.hpp"
#include "troupe/script/script_host.hpp"

#include <format>
#include <stdexcept>

namespace troupe::api {
namespace {

using OptionalArguments = std::optional<ScriptValue::Map>;

ScriptActionArguments action_arguments(const OptionalArguments& given) {
    ScriptActionArguments arguments;
    if (!given) return arguments;
    for (const auto& [name, value] : *given) {
        switch (value.kind()) {
        case ScriptValue::Kind::Nil: break;
        case ScriptValue::Kind::Bool: arguments.emplace(name, *value.as_bool()); break;
        case ScriptValue::Kind::Int: arguments.emplace(name, *value.as_int()); break;
        case ScriptValue::Kind::Float: arguments.emplace(name, *value.as_float()); break;
        case ScriptValue::Kind::String: arguments.emplace(name, std::string{*value.as_string()}); break;
        case ScriptValue::Kind::Entity: arguments.emplace(name, *value.as_entity()); break;
        default:
            if (!value.as_vec3()) {
                throw std::invalid_argument{std::format(
                    "`args.{}` is {}, but an action carries only numbers, bools, strings, vectors and entities", name,
                    describe(value.kind()))};
            }
            arguments.emplace(name, *value.as_vec3());
        }
    }
    return arguments;
}

void interact(CommandContext& context, Who who) {
    queue_on(context, "interact", std::move(who), 0, [caller = context.entity()](App& app, Entity target) -> Outcome {
        app.resource<ScriptHost>()->post(ScriptHook::Interact, target, {caller});
        return {};
    });
}

} // namespace

void declare_messages(ScriptApi& api) {
    api.section("Actions and events");
    api.function("action", {"name", "args"},
                 "Sends an action to the engine's observers, with this entity as its target. One that nothing observes "
                 "is dropped. `args` holds numbers, bools, strings, vectors and entities.",
                 [](CommandContext& context, ScriptName name, const OptionalArguments& args) {
                     context.push_command({std::move(name.text), std::nullopt, action_arguments(args)});
                 });
    api.function("action_on", {"who", "name", "args"}, "Sends an action with another entity as its target.",
                 [](CommandContext& context, Who who, ScriptName name, const OptionalArguments& args) {
                     context.push_command({std::move(name.text), std::move(who), action_arguments(args)});
                 });
    api.function("emit", {"name", "args"},
                 "Calls `on_event` in the next frame, in every script that has it. `args` is copied, and may nest.",
                 [](CommandContext& context, ScriptName name, OptionalArguments args) {
                     context.send(std::nullopt, std::move(name.text), std::move(args).value_or(ScriptValue::Map{}));
                 });
    api.function("send", {"who", "name", "args"}, "Calls `on_event` in the next frame, in one entity's scripts.",
                 [](CommandContext& context, Who who, ScriptName name, OptionalArguments args) {
                     context.send(std::move(who), std::move(name.text), std::move(args).value_or(ScriptValue::Map{}));
                 });
    api.function("interact", {"who"}, "Calls that entity's `on_interact` in the next frame.", interact);
}

} // namespace troupe::api
