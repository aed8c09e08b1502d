#pragma once

// What a function that scripts call may reach. The context that it takes as its first parameter declares its effect,
// and one that takes none is pure. A context lasts for one call of a hook, on any thread.

#include "troupe/base/entity.hpp"
#include "troupe/base/log.hpp"
#include "troupe/base/math.hpp"

#include <cstddef>
#include <cstdint>
#include <expected>
#include <functional>
#include <string>
#include <string_view>
#include <variant>

namespace troupe {

class Scene;

/// A parameter that takes a string, or a number as its text.
struct ScriptName {
    std::string text;
};

/// A parameter that takes an `Entity`, or the name of one.
struct Who {
    std::variant<Entity, std::string> target;

    /// The live entity that it stands for (of a name, the first in creation order), or why there is none.
    [[nodiscard]] std::expected<Entity, std::string> find_in(const Scene& scene) const;
};

/// The entity that a script runs on. Edits take effect at once, and are undone if the hook call fails.
class EntityContext {
public:
    [[nodiscard]] virtual Entity entity() const = 0;
    /// Its number in creation order, from 0.
    [[nodiscard]] virtual std::uint64_t entity_index() const = 0;
    /// The frame's length, and the game's clock, in seconds.
    [[nodiscard]] virtual double dt() const = 0;
    [[nodiscard]] virtual double elapsed() const = 0;

    [[nodiscard]] virtual const Transform& transform() = 0;
    /// A hook call that leaves one of these not finite fails.
    virtual void set_translation(Vec3 translation) = 0;
    virtual void set_rotation(Quat rotation) = 0;
    virtual void set_scale(Vec3 scale) = 0;

    /// Writes a line under the names of the script and the entity when the pass ends, even if the call fails.
    virtual void log(LogLevel level, std::string_view text) = 0;

protected:
    ~EntityContext() = default;
};

/// Also reads the rest of the world, as the pass found it.
class WorldContext : public EntityContext {
public:
    [[nodiscard]] virtual bool is_alive(const Who& who) const = 0;

protected:
    ~WorldContext() = default;
};

/// Also queues changes. When the pass ends they are applied in the order (entity's creation number, call order);
/// those of a hook call that fails are dropped. Each of these ends the hook call if it passes a limit.
class CommandContext : public WorldContext {
public:
    /// Runs on the thread that steps the world. Its error is logged as a warning, with the script's line.
    using Command = std::function<std::expected<void, std::string>(Scene&)>;

    /// `held_bytes` is the size of any text that the command keeps; each 256 count as one more against the limit.
    virtual void queue(Command command, std::size_t held_bytes) = 0;
    /// Queues a new root entity. Its id serves at once in later commands, and is the same whatever the threads.
    virtual Entity spawn(std::string name) = 0;
    /// Queues the despawning of this entity. The instance gets no further hook.
    virtual void despawn_self() = 0;

protected:
    ~CommandContext() = default;
};

} // namespace troupe
