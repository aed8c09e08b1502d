#pragma once

// What a function that scripts call may reach. The context that it takes as its first parameter declares its effect,
// and one that takes none is pure. Take the narrowest that will do, and as `const` if the function changes nothing:
// that is what keeps its callers in lanes. A context lasts for one call, on any thread.

#include "troupe/base/entity.hpp"
#include "troupe/base/log.hpp"
#include "troupe/base/math.hpp"
#include "troupe/script/script_value.hpp"
#include "troupe/world/action.hpp"
#include "troupe/world/app.hpp"

#include <cstddef>
#include <cstdint>
#include <expected>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <typeindex>
#include <variant>
#include <vector>

namespace troupe {

namespace script {
struct PackedCommand;
} // namespace script

/// A parameter that takes a string, or a number as its text.
struct ScriptName {
    std::string text;
};

/// A parameter that takes an `Entity`, or the name of one.
struct Who {
    std::variant<Entity, std::string> target;

    /// The live entity that it stands for (of a name, the first in creation order), or why there is none.
    [[nodiscard]] std::expected<Entity, std::string> find_in(const Scene& scene) const;
    /// What a command that keeps it holds.
    [[nodiscard]] std::size_t bytes() const;
};

struct ScriptCommand {
    /// Becomes a `ScriptAction` for the observers of `name`, and is dropped if there is none.
    struct Action {
        std::string name;
        /// The sender, if none is given.
        std::optional<Who> target;
        ScriptActionArguments args;

        /// Hands it to the observers at once. Fails if the target is not alive.
        [[nodiscard]] std::expected<void, std::string> deliver(App& app, Entity sender = {}) const;
    };
};

/// What is the same for every entity in a pass. A function that takes no more is called once for a whole group of
/// instances, where they give it the same arguments.
class GameContext {
public:
    /// The frame's length, or in `fixed_update` the step's; and the game's clock. In seconds.
    [[nodiscard]] virtual double dt() const = 0;
    [[nodiscard]] virtual double elapsed() const = 0;
    /// Whether this is a pass of `fixed_update` hooks.
    [[nodiscard]] virtual bool is_fixed_step() const = 0;
    [[nodiscard]] const Limits& limits() const { return app().limits(); }
    [[nodiscard]] const PrefabRegistry& prefabs() const { return app().prefabs(); }
    /// Null if the app has none. Other threads are reading it too.
    template <class T>
    [[nodiscard]] const T* resource() const {
        return app().resource<T>();
    }
    /// Counts work that grows with the world against the hook call's operations, and ends the call past the limit.
    virtual void charge(std::uint64_t operations) const = 0;

protected:
    ~GameContext() = default;
    [[nodiscard]] virtual const App& app() const = 0;
};

/// Also the entity that a script runs on. Edits take effect at once, and are undone if the hook call fails.
class EntityContext : public GameContext {
public:
    [[nodiscard]] virtual Entity entity() const = 0;
    /// Its number in creation order, from 0.
    [[nodiscard]] virtual std::uint64_t entity_index() const = 0;
    /// As the pass found it; null if it has none. Not for `Transform`.
    template <class T>
    [[nodiscard]] const T* component() const {
        static_assert(!std::is_same_v<T, Transform>, "use transform()");
        return static_cast<const T*>(find_component(typeid(T)));
    }

    [[nodiscard]] virtual Transform transform() const = 0;
    /// Without this hook call's edits.
    [[nodiscard]] virtual Transform transform_as_found() const = 0;
    /// A hook call that leaves one of these not finite fails.
    virtual void set_translation(Vec3 translation) = 0;
    virtual void set_rotation(Quat rotation) = 0;
    virtual void set_scale(Vec3 scale) = 0;

    /// The next 64 bits of the instance's own stream, which the app's seed and the entity's creation number decide.
    virtual std::uint64_t random_bits() = 0;
    /// In [0, 1), from the same stream.
    double random() { return unit_interval(random_bits()); }
    virtual void seed_random(std::uint64_t seed) = 0;
    [[nodiscard]] static constexpr double unit_interval(std::uint64_t bits) {
        return static_cast<double>(static_cast<std::int64_t>(bits >> 11U)) * 0x1p-53;
    }

    /// Timers are the instance's own. Starting one again resets it.
    virtual void start_timer(std::string_view name, double seconds, bool repeats) = 0;
    virtual void stop_timer(std::string_view name) = 0;
    /// The names of those that ran out in this frame, by due time and then by age.
    [[nodiscard]] virtual std::vector<std::string> timers_finished() const = 0;

    /// Writes a line under the names of the script and the entity when the pass ends, even if the call fails.
    virtual void log(LogLevel level, std::string_view text) = 0;

protected:
    ~EntityContext() = default;
    [[nodiscard]] virtual const void* find_component(std::type_index type) const = 0;
};

/// Also queues changes. When the pass ends they are applied in the order (entity's creation number, call order);
/// those of a hook call that fails are dropped. Each of these ends the hook call if it passes a limit.
class CommandContext : public EntityContext {
public:
    /// Runs on the thread that steps the world. Its error is logged as a warning, with the script's line.
    using Command = std::function<std::expected<void, std::string>(App&)>;

    /// `held_bytes` is the size of any text that the command keeps; each 256 count as one more against the limit.
    virtual void queue(Command command, std::size_t held_bytes) = 0;
    void push_command(ScriptCommand::Action action);
    /// The same as `queue`, for Troupe's own functions. Not for direct use.
    virtual void take(const script::PackedCommand& command, std::size_t held_bytes);

    /// The id for an entity that a command of this call will make, as `SpawnOptions::id`. It serves at once in later
    /// commands, and is the same whatever the threads.
    virtual Entity reserve_entity() = 0;
    /// Queues a new root entity.
    Entity spawn(std::string name);
    /// Queues the despawning of this entity. The instance gets no further hook but `on_destroy`.
    virtual void despawn_self() = 0;

    /// Reaches `on_event` in the next frame, with this entity as `args.sender`: in the scripts of `target`, or in all.
    virtual void send(std::optional<Who> target, std::string name, ScriptValue::Map args) = 0;

protected:
    ~CommandContext() = default;
};

/// Also reads the rest of the world, as the pass found it. A script that can do so runs before the others, and its
/// transform is staged meanwhile.
class WorldContext : public CommandContext {
public:
    [[nodiscard]] const Scene& scene() const { return app().scene(); }
    /// The value at `Component.field[.more]`; nil if the entity, the component or the field is missing. Throws
    /// `std::invalid_argument` for a path without a dot.
    [[nodiscard]] ScriptValue get(Entity entity, std::string_view path) const;
    /// The same throughout a pass and different in every other, so what is worked out from the world may be kept under
    /// it. It is 0 in `props`, which is part of no pass.
    [[nodiscard]] virtual std::uint64_t pass_stamp() const = 0;

protected:
    ~WorldContext() = default;
};

} // namespace troupe
