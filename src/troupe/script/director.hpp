#pragma once

#include "troupe/script/library.hpp"
#include "troupe/script/mailroom.hpp"
#include "troupe/script/pass_runner.hpp"
#include "troupe/script/roster.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/paged_array.hpp"

#include <vector>

namespace troupe::script {

/// Decides which passes a frame has, and what runs in each. Its functions are those of `ScriptHost`.
class Director {
public:
    Director(App& owner, AssetServer assets, const ScriptOptions& options);

    void start();
    void fixed_update();
    void update();

    void despawn(Entity entity);
    void despawn_all();
    void reset();

    App& app;
    ReloadMode reload_mode;
    Pass pass;
    Library library;
    Roster roster;
    Mailroom mailroom;
    PassRunner passes;

private:
    struct DoomMark {
        Handle handle = Handle::Null;
    };

    /// Returns what it did, for the log.
    std::string_view reload(ScriptUnit& unit);
    void log_reload(const ScriptUnit& unit, std::string_view deed) const;
    void ready_for_start(InstanceGroup& group);

    /// Runs `work` as one pass, and applies its commands.
    void run_pass(bool is_fixed_step, FunctionRef<void()> work);
    /// Catches up with the scene, in as many rounds of `on_destroy` as that takes.
    void settle();
    /// The members of these subtrees that have an `on_destroy` to run, some perhaps twice.
    [[nodiscard]] std::vector<Handle> find_farewells(std::span<const Entity> roots) const;
    [[nodiscard]] bool is_doomed(Handle handle) const;
    /// False if it was already.
    bool mark_doomed(Handle handle);

    bool is_in_pass_ = false;
    /// Whether any script had an `on_destroy` when the pass began.
    bool has_farewells_ = false;
    /// To be despawned after the next round of `on_destroy`, in order.
    std::vector<Entity> doomed_;
    /// All that have been doomed since the scene was last settled: as a list, and by slot.
    std::vector<Handle> marked_;
    detail::PagedArray<DoomMark> doom_marks_;
};

} // namespace troupe::script
