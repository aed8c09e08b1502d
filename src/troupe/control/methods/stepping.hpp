#pragma once

#include "troupe/control/methods/call.hpp"
#include "troupe/player/input_file.hpp"

#include <chrono>

namespace troupe::control {

struct Findings;

/// One `step`. It runs a slice at a time, so that a window goes on being drawn and other clients answered.
class Stepping {
public:
    /// Leaves the game paused before its first frame. Throws, with nothing changed, at a mistake in the arguments.
    explicit Stepping(Call& call);

    /// Runs frames until it is over or that time has come.
    void advance(Stage& stage, std::chrono::steady_clock::time_point until);
    /// It is also over once anyone else has played, stepped or stopped the game.
    [[nodiscard]] bool is_over(Stage& stage) const;
    void cut_short() { is_cut_short_ = true; }
    /// Lets go of all that it would have released, and writes the members of its result.
    void finish(Stage& stage, JsonWriter& result);

private:
    [[nodiscard]] bool has_the_game(Stage& stage) const;

    std::uint64_t first_frame_;
    std::uint64_t frames_ = 1;
    std::uint64_t stepped_ = 0;
    player::InputFile input_;
    /// Each is due at once.
    player::InputFile releases_;
    std::shared_ptr<Findings> findings_;
    bool is_cut_short_ = false;
};

} // namespace troupe::control
