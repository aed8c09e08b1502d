#pragma once

// The work behind each of `control_methods`.

#include "troupe/control/methods/declaration.hpp"
#include "troupe/control/rpc/failure.hpp"
#include "troupe/control/stage.hpp"

#include <memory>

namespace troupe::control {

class Journal;
class Stepping;

struct Call {
    Stage& stage;
    Journal& journal;
    /// The `step` that is under way, whoever asked for it. A call that starts one is answered when that ends.
    std::unique_ptr<Stepping>& stepping;
    const Arguments& arguments;
    JsonWriter& result;
};

/// The members `state` and `frame`.
void write_progress(JsonWriter& json, Stage& stage);

/// Throws if the game is being recorded, since a recording holds only keys, buttons, sticks and the pointer.
void refuse_if_recording(Stage& stage, std::string_view deed);

inline constexpr std::uint64_t most_step_frames = 1'000'000;
inline constexpr std::uint64_t largest_screenshot_side = 8192;

void run_status(Call& call);
void run_reload(Call& call);
void run_play(Call& call);
void run_pause(Call& call);
void run_stop(Call& call);
void run_step(Call& call);
void run_query(Call& call);
void run_set(Call& call);
void run_spawn(Call& call);
void run_despawn(Call& call);
void run_undo(Call& call);
void run_redo(Call& call);
void run_save(Call& call);
void run_logs(Call& call);
void run_screenshot(Call& call);

} // namespace troupe::control
