#include "troupe/api/declarations.hpp"
#include "troupe/script/group_lanes.hpp"
#include "troupe/vm/literals.hpp"

#include <algorithm>

namespace troupe::api {
namespace {

void finished_in_lanes(vm::LaneHost& host, std::span<const vm::Value> /*arguments*/, vm::Mask& rows,
                       std::span<vm::Value> answers) {
    std::ranges::fill(answers, vm::empty_array());
    vm::for_each_row(vm::Mask{rows}, [&](std::size_t row) {
        rows[row] = script::GroupLanes::of(host).has_finished_timers(row) ? 1 : 0;
    });
}

} // namespace

void declare_timers(ScriptApi& api) {
    api.section("Timers");
    api.function(
        "start_timer", {"name", "secs", "repeat=false"},
        "Starts or resets one of this instance's timers. It reports at most once a frame, to `on_timer` and in "
        "`timers_finished`.",
        [](EntityContext& self, const ScriptName& name, double seconds, std::optional<bool> repeats) {
            self.start_timer(name.text, seconds, repeats.value_or(false));
        });
    api.function("start_timer_repeat", {"name", "secs"}, "Starts a timer that repeats, carrying its remainder over.",
                 [](EntityContext& self, const ScriptName& name, double seconds) {
                     self.start_timer(name.text, seconds, true);
                 });
    api.function("stop_timer", {"name"}, "Stops a timer, if it is running.",
                 [](EntityContext& self, const ScriptName& name) { self.stop_timer(name.text); });
    api.global("timers_finished", "The names of this instance's timers that ran out in this frame.",
               [](const EntityContext& self) { return self.timers_finished(); }, {.shortcut = finished_in_lanes});
}

} // namespace troupe::api
