#pragma once

// Commands that are moved straight into their queue's memory. A `CommandContext::Command` allocates for all but the
// smallest, which costs more than most commands do.

#include "troupe/script/script_context.hpp"

#include <cstddef>
#include <cstdint>
#include <expected>
#include <memory>
#include <string>
#include <utility>

namespace troupe::script {

/// What a queue knows of one type of callable.
struct CommandType {
    static constexpr std::size_t alignment = 8;
    static constexpr std::size_t largest = 256;

    std::size_t size;
    void (*move_to)(void* memory, void* command);
    /// It is called at most once, and may give away what it holds.
    std::expected<void, std::string> (*run)(void* command, App& app);
    void (*destroy)(void* command);
};

/// An entity that a command will need, which the queue fetches from memory ahead of time. Only a hint.
struct CommandSubject {
    Entity entity;
    bool is_despawned = false;
};

/// None for a name.
[[nodiscard]] inline CommandSubject subject_of(const Who& who) {
    const Entity* entity = std::get_if<Entity>(&who.target);
    return {entity != nullptr ? *entity : Entity{}};
}

/// A callable that is to be moved from.
struct PackedCommand {
    const CommandType* type = nullptr;
    void* command = nullptr;
    CommandSubject subject;
};

template <class Command>
    requires(alignof(Command) <= CommandType::alignment && sizeof(Command) <= CommandType::largest)
inline constexpr CommandType command_type{
    sizeof(Command),
    [](void* memory, void* command) { new (memory) Command(std::move(*static_cast<Command*>(command))); },
    [](void* command, App& app) -> std::expected<void, std::string> { return (*static_cast<Command*>(command))(app); },
    [](void* command) { std::destroy_at(static_cast<Command*>(command)); }};

/// As `CommandContext::queue`.
template <class Command>
void queue_packed(CommandContext& context, Command command, std::size_t held_bytes, CommandSubject subject = {}) {
    context.take({&command_type<Command>, &command, subject}, held_bytes);
}

} // namespace troupe::script
