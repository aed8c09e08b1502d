#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/script/script.hpp"
#include "troupe/script/script_context.hpp"
#include "troupe/script/script_error.hpp"
#include "troupe/script/script_hook.hpp"
#include "troupe/script/script_prop.hpp"

#include <cstddef>
#include <cstdint>
#include <expected>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

class App;
class AssetServer;
class ScriptBackend;
class ScriptBindings;
class ScriptCheck;

namespace ron {
class Visitor;
} // namespace ron

/// The log channel of all that scripts print, and of the host's notes about them.
inline constexpr std::string_view script_log_channel = "script";

/// What becomes of a script's instances when its file changes.
enum class ReloadMode : std::uint8_t {
    /// They start afresh, or pause if the new source does not compile.
    Restart,
    /// They keep their variables, timers and waits, and run on in the old code if the new source does not compile.
    Keep,
};

struct ScriptOptions {
    /// Off runs every instance on the plain interpreter. The results are the same.
    bool batch = true;
    ReloadMode reload = ReloadMode::Restart;
};

enum class ScriptState : std::uint8_t {
    /// Or about to start.
    Running,
    /// By an error, until its source changes.
    Paused,
    /// `enabled` is false, or there is no source.
    Disabled,
};

/// "running", "paused" or "disabled".
[[nodiscard]] std::string_view name_of(ScriptState state);

/// One script on one entity.
struct ScriptInstance {
    /// See `Scripts`.
    std::size_t slot = 0;
    std::string source;
    ScriptState state = ScriptState::Disabled;
};

struct ScriptStats {
    std::string source;
    /// Now, in any state.
    std::size_t instances = 0;
    /// Spent in its updates since the game began, summed over the threads.
    double seconds = 0;
    /// Whether most of its updates since it was last compiled ran in lanes; if not, why.
    bool batched = false;
    std::string why_not;
};

/// The version of a script that its instances have, which may be older than its file.
struct CompileOutcome {
    /// What it was compiled from, by path: its own file and all that it imports. Empty if it does not compile.
    std::map<std::string, std::shared_ptr<const ScriptAsset>> sources;
    /// The warnings and errors of the latest attempt to compile it, even one that left an older version running.
    Diagnostics problems;
};

/// Compiles and runs the scripts of one `App`, and holds their state. `ScriptModule` makes it a resource.
/// A script that fails is paused, logged and reported to the `Log`; all others go on.
class ScriptHost {
public:
    /// `app` must outlive it, and `Script` and `Scripts` must be declared as components.
    ScriptHost(App& app, AssetServer assets, const ScriptOptions& options);
    ~ScriptHost();
    ScriptHost(const ScriptHost&) = delete;
    ScriptHost& operator=(const ScriptHost&) = delete;

    void set_reload_mode(ReloadMode mode);
    /// What the app's `ScriptExtensions` come to now.
    [[nodiscard]] std::shared_ptr<const ScriptBindings> bindings();

    /// Of two backends for one extension, the later wins. A script from memory whose name has no extension goes to the
    /// first. Neither is to be called from a command or a log listener.
    void add_backend(std::unique_ptr<ScriptBackend> backend);
    /// Its scripts are paused. False if there is none of that name.
    bool remove_backend(std::string_view name);

    /// Applies reloads, then starts new instances. `ScriptModule` calls it in `Schedule::First`.
    void start();
    /// Runs one pass of `fixed_update` hooks for each slot. `ScriptModule` calls it in `Schedule::FixedUpdate`.
    void fixed_update();
    /// Runs one pass for each slot, in which an instance gets its events, waits, timers and `update`. `ScriptModule`
    /// calls it in `Schedule::Update`.
    void update();

    /// Hands an action to its observers at once, with no sender. Fails if its target is not alive.
    std::expected<void, std::string> push_command(const ScriptCommand::Action& action);
    /// Calls one of the hooks from `Event` to `AnimationEvent` in the scripts of `target`, or in all if that is none.
    /// `notify` does so before their next update, and `post` before that of the next frame. `arguments` has one value
    /// for each of the hook's parameters.
    void notify(ScriptHook hook, Entity target, std::vector<ScriptValue> arguments);
    void post(ScriptHook hook, Entity target, std::vector<ScriptValue> arguments);

    /// As `Scene::despawn`, but `on_destroy` hooks run first, while the entities can still be read. From a command or
    /// an observer, an entity that has such a hook goes when the commands of the pass have been applied.
    void despawn(Entity entity);
    /// The same for every entity, for a change of scene; messages on their way are dropped. Not from a command.
    void despawn_all();
    /// Drops every instance and message with no `on_destroy`, so that all start afresh: for after `Scene::restore`.
    void reset();

    /// Compiles a script without running it, and gives its errors and warnings, and the errors of the modules that it
    /// imports: all that `troupe check` finds in one script. Not to be called from a command or a log listener.
    [[nodiscard]] Diagnostics check(const AssetRef<ScriptAsset>& source);
    /// The same, into `found`, which also learns what the script imports and defines.
    void check(const AssetRef<ScriptAsset>& source, ScriptCheck& found);
    /// Compiles a script and runs only its `props()`, which has no effect on the scene. Not from those places either.
    [[nodiscard]] std::expected<std::vector<ScriptProp>, Diagnostic> props_of(const AssetRef<ScriptAsset>& source);
    /// If no instance has started, the version that one would get. Not from those places either.
    [[nodiscard]] CompileOutcome compiled(const AssetRef<ScriptAsset>& source);

    /// The error that paused the first of the entity's paused scripts, or null. It lasts until the next frame.
    [[nodiscard]] const ScriptError* error_of(Entity entity) const;
    [[nodiscard]] const ScriptError* error_of(Entity entity, std::size_t slot) const;
    /// One for its `Script`, if it has one, then one for each of its `Scripts`.
    [[nodiscard]] std::vector<ScriptInstance> instances_of(Entity entity) const;

    /// What the script declares; nothing until it has started.
    [[nodiscard]] std::vector<ScriptProp> props_of(Entity entity, std::size_t slot) const;

    /// Gives `visitor` one map with string keys: the instance's top-level variables, in the order declared; an empty
    /// one if it has not started. Nil is `none`, a vector a tuple, an entity its id, and a function or the like a
    /// string. What nests too deeply, or repeats itself too often, is cut short with the string "...".
    void visit_variables(Entity entity, std::size_t slot, ron::Visitor& visitor) const;
    /// Covers every variable of every instance in full, with its entity's creation number, its slot and whether it is
    /// paused. With `Scene::state_hash`, it is the state of the game.
    [[nodiscard]] std::uint64_t state_hash() const;

    /// For each script that an entity has named, in order of path.
    [[nodiscard]] std::vector<ScriptStats> stats() const;
    /// A pass keeps the first 32 MiB of its log lines. This counts the rest, which never reached the `Log`.
    [[nodiscard]] std::uint64_t dropped_log_lines() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe
