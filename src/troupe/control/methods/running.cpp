// `play`, `pause`, `stop` and `step`.

#include "troupe/control/methods/stepping.hpp"

#include <format>
#include <utility>

namespace troupe::control {
namespace {

std::string_view name_of(RunState state) {
    switch (state) {
    case RunState::Stopped: return "stopped";
    case RunState::Playing: return "playing";
    case RunState::Paused: return "paused";
    }
    std::unreachable();
}

} // namespace

void write_progress(JsonWriter& json, Stage& stage) {
    json.key("state").string(name_of(stage.state()));
    json.key("frame").number(stage.frame());
}

void refuse_if_recording(Stage& stage, std::string_view deed) {
    if (stage.tape() != Tape::Recording) return;
    throw Failure{.message = std::format("`{}` is refused while `--record` is on, since a replay would lack it", deed)};
}

void run_play(Call& call) {
    require(call.stage.play());
    write_progress(call.result, call.stage);
}

void run_pause(Call& call) {
    if (call.stage.state() == RunState::Stopped) {
        throw Failure{.message = "the game is stopped, so there is nothing to pause; `play` or `step` starts it"};
    }
    if (call.stepping) call.stepping->cut_short();
    call.stage.pause();
    write_progress(call.result, call.stage);
}

void run_stop(Call& call) {
    call.stage.stop();
    write_progress(call.result, call.stage);
}

void run_step(Call& call) {
    if (call.stepping) throw Failure{.message = "another client's `step` is under way; `pause` ends it"};
    call.stepping = std::make_unique<Stepping>(call);
}

} // namespace troupe::control
