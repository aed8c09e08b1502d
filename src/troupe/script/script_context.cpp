#include "troupe/script/script_context.hpp"

#include "troupe/base/operation_rates.hpp"
#include "troupe/script/packed_command.hpp"
#include "troupe/script/reflected_values.hpp"
#include "troupe/world/scene.hpp"

#include <format>
#include <memory>

namespace troupe {

std::expected<Entity, std::string> Who::find_in(const Scene& scene) const {
    if (const Entity* entity = std::get_if<Entity>(&target)) {
        if (scene.is_alive(*entity)) return *entity;
        return std::unexpected{"that entity is not alive"};
    }
    const auto& name = std::get<std::string>(target);
    if (const Entity found = scene.find(name)) return found;
    return std::unexpected{std::format("no entity is named `{}`", name)};
}

std::size_t Who::bytes() const {
    const auto* name = std::get_if<std::string>(&target);
    return name != nullptr ? name->size() : 0;
}

std::expected<void, std::string> ScriptCommand::Action::deliver(App& app, Entity sender) const {
    const std::expected<Entity, std::string> found = target ? target->find_in(app.scene()) : sender;
    if (!found) return std::unexpected{std::format("the action `{}`: {}", name, found.error())};
    app.dispatch({name, sender, *found, args});
    return {};
}

void CommandContext::take(const script::PackedCommand& command, std::size_t held_bytes) {
    const script::CommandType* type = command.type;
    void* memory = ::operator new(type->size);
    type->move_to(memory, command.command);
    const std::shared_ptr<void> owned{memory, [type](void* held) {
                                          type->destroy(held);
                                          ::operator delete(held);
                                      }};
    queue([type, owned](App& game) { return type->run(owned.get(), game); }, held_bytes);
}

void CommandContext::push_command(ScriptCommand::Action action) {
    constexpr std::size_t bytes_per_argument = 96;
    std::size_t held_bytes = action.name.size() + (action.target ? action.target->bytes() : 0);
    for (const auto& [name, value] : action.args) {
        const auto* text = std::get_if<std::string>(&value);
        held_bytes += bytes_per_argument + name.size() + (text != nullptr ? text->size() : 0);
    }
    script::queue_packed(
        *this, [action = std::move(action), sender = entity()](App& game) { return action.deliver(game, sender); },
        held_bytes);
}

Entity CommandContext::spawn(std::string name) {
    const Entity id = reserve_entity();
    const std::size_t held_bytes = name.size();
    script::queue_packed(*this,
                         [id, name = std::move(name)](App& game) mutable -> std::expected<void, std::string> {
                             const Scene::Result<Entity> made = game.scene().spawn({.name = std::move(name), .id = id});
                             if (!made) return std::unexpected{made.error().message};
                             return {};
                         },
                         held_bytes, {id});
    return id;
}

ScriptValue WorldContext::get(Entity entity, std::string_view path) const {
    ScriptValue value = script::get_reflected(scene(), entity, path);
    if (const std::size_t bytes = path.size() + value.bytes(); bytes >= bytes_per_operation) {
        charge(bytes / bytes_per_operation);
    }
    return value;
}

} // namespace troupe
