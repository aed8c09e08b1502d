#include "troupe/backends/graph/actions.hpp"

#include "troupe/backends/graph/declared_call.hpp"
#include "troupe/base/problem_text.hpp"
#include "troupe/script/rotations.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/prefab.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace troupe::graph {
namespace {

using Outcome = std::expected<void, std::string>;

std::unexpected<std::string> not_finite() {
    return std::unexpected<std::string>{"a transform cannot hold NaN or infinity"};
}

std::unexpected<std::string> refusal(const Diagnostic& error) {
    return std::unexpected{message_with_hint(error)};
}

/// Queues `change(app)`, whose error becomes a warning that names the node.
template <class Change>
void queue(const Actions& at, std::size_t held_bytes, Change change) {
    at.world.queue(
        [node = std::string{at.node}, change = std::move(change)](App& app) -> Outcome {
            Outcome done = change(app);
            if (done || node.empty()) return done;
            return std::unexpected{std::format("node `{}`: {}", node, done.error())};
        },
        held_bytes + at.node.size());
}

/// Queues `change(app, entity)`. A name is looked up when its turn comes, so it finds what earlier commands spawned.
template <class Change>
void queue_on(const Actions& at, Who who, std::size_t held_bytes, Change change) {
    held_bytes += who.bytes();
    queue(at, held_bytes, [who = std::move(who), change = std::move(change)](App& app) {
        return who.find_in(app.scene()).and_then([&](Entity entity) { return change(app, entity); });
    });
}

/// Nothing for the graph's own entity, however it is given.
std::optional<Who> other_entity(const WorldContext& world, const Value& entity) {
    if (const auto* handle = std::get_if<Entity>(&entity)) {
        return *handle == world.entity() ? std::nullopt : std::optional{Who{*handle}};
    }
    const auto& name = std::get<std::string>(entity);
    if (name == "self") return std::nullopt;
    const Entity self = world.entity();
    if (world.scene().name_of(self) == name && world.scene().find(name) == self) return std::nullopt;
    return Who{name};
}

template <class Part>
void set_part(const Actions& at, const Value& entity, Part value, Part Transform::* part,
              void (EntityContext::*set_own)(Part)) {
    std::optional<Who> other = other_entity(at.world, entity);
    if (!other) return (at.world.*set_own)(value);
    queue_on(at, std::move(*other), 0, [value, part](App& app, Entity target) -> Outcome {
        if (!is_finite(value)) return not_finite();
        Transform transform = app.scene().transform(target).value_or(Transform{});
        transform.*part = value;
        app.scene().set_transform(target, transform);
        return {};
    });
}

void play_animation(const Actions& at, const Value& entity, const std::string& clip) {
    const Entity self = at.world.entity();
    queue_on(at, other_entity(at.world, entity).value_or(Who{self}), clip.size(),
             [self, clip](App& app, Entity target) -> Outcome {
                 if (app.dispatch({"play_animation", self, target, {{"clip", clip}}})) return {};
                 return std::unexpected{"PlayAnimation needs the animation module, which this game does not have"};
             });
}

void play_sound(const Actions& at, std::span<const Value> args) {
    if (const auto function = at.functions.match("play_sound", args)) {
        std::ignore = call_declared(**function, args, [&]() -> WorldContext& { return at.world; });
        return;
    }
    const auto& path = std::get<std::string>(args[0]);
    queue(at, path.size(), [self = at.world.entity(), path](App& app) -> Outcome {
        if (app.dispatch({"play_sound", self, self, {{"path", path}}})) return {};
        return std::unexpected{"PlaySound needs the audio module, which this game does not have"};
    });
}

Value spawn(const Actions& at, const std::string& prefab, Vec3 position) {
    const bool can_spawn = is_finite(position) && (prefab.empty() || at.world.prefabs().find(prefab) != nullptr);
    const Entity id = can_spawn ? at.world.reserve_entity() : Entity{};
    // One that cannot be made is queued too, for its warning.
    queue(at, prefab.size(), [id, prefab, position](App& app) -> Outcome {
        if (!is_finite(position)) return not_finite();
        const std::expected<Entity, Diagnostic> made =
            prefab.empty() ? app.scene().spawn({.id = id}) : app.prefabs().spawn_child(prefab, {}, id);
        if (!made) return refusal(made.error());
        app.scene().patch<Transform>(*made, [&](Transform& transform) { transform.translation = position; });
        return {};
    });
    return can_spawn ? Value{id} : Value{};
}

void destroy(const Actions& at, const Value& entity) {
    std::optional<Who> other = other_entity(at.world, entity);
    if (!other) return at.world.despawn_self();
    queue_on(at, std::move(*other), 0, [](App& app, Entity target) {
        app.resource<ScriptHost>()->despawn(target);
        return Outcome{};
    });
}

} // namespace

std::optional<NodeKind> find_action(std::string_view name) {
    using enum NodeKind;
    // Declared functions are in lower case as a rule, so most calls end here.
    if (name.empty() || name.front() > 'Z') return std::nullopt;
    for (const NodeKind kind :
         {SetPosition, SetRotation, Log, PlayAnimation, PlaySound, SpawnEntity, DestroyEntity, SendMessage}) {
        if (name == name_of(kind)) return kind;
    }
    return std::nullopt;
}

bool is_converted_for(const InputInfo& input, const Value& value) {
    const DataType type = type_of(value);
    return input.type == DataType::Any || input.type == type ||
           (input.type == DataType::Entity && type == DataType::String);
}

std::expected<Value, RuntimeError> Actions::perform(NodeKind action, std::span<const Value> args) const {
    if (!std::ranges::equal(info_of(action).inputs, args, is_converted_for)) {
        return std::unexpected{RuntimeError{RuntimeError::Kind::TypeError,
                                            std::format("`{}` does not take these arguments", name_of(action))}};
    }
    switch (action) {
    case NodeKind::SetPosition:
        set_part(*this, args[0], std::get<Vec3>(args[1]), &Transform::translation, &EntityContext::set_translation);
        break;
    case NodeKind::SetRotation:
        set_part(*this, args[0], from_euler(std::get<Vec3>(args[1])), &Transform::rotation,
                 &EntityContext::set_rotation);
        break;
    case NodeKind::PlayAnimation: play_animation(*this, args[0], std::get<std::string>(args[1])); break;
    case NodeKind::PlaySound: play_sound(*this, args); break;
    case NodeKind::SpawnEntity: return spawn(*this, std::get<std::string>(args[0]), std::get<Vec3>(args[1]));
    case NodeKind::DestroyEntity: destroy(*this, args[0]); break;
    case NodeKind::SendMessage:
        world.send(std::nullopt, std::get<std::string>(args[0]), {{"message", to_script_value(args[1])}});
        break;
    default: world.log(LogLevel::Info, text_of(args[0]));
    }
    return Value{};
}

} // namespace troupe::graph
