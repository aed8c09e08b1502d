#pragma once

#include "troupe/script/library.hpp"
#include "troupe/script/mailroom.hpp"
#include "troupe/script/pass_runner.hpp"
#include "troupe/script/roster.hpp"
#include "troupe/script/script_host.hpp"

#include <unordered_set>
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
    /// Returns what it did, for the log.
    std::string_view reload(ScriptUnit& unit);
    void log_reload(const ScriptUnit& unit, std::string_view deed) const;
    void ready_for_start(InstanceGroup& group);

    /// Runs `work` as one pass, and applies its commands.
    void run_pass(bool is_fixed_step, FunctionRef<void()> work);
    /// Catches up with the scene, in as many rounds of `on_destroy` as that takes.
    void settle();

    bool is_in_pass_ = false;
    /// Whether any script had an `on_destroy` when the pass began.
    bool has_farewells_ = false;
    /// To be despawned after the next round of `on_destroy`, in order, and as a set.
    std::vector<Entity> doomed_;
    std::unordered_set<Entity> is_doomed_;
};

} // namespace troupe::script
