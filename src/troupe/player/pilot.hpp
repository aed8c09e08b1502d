#pragma once

#include "troupe/player/run_game.hpp"

namespace troupe::player {

class Game;

/// Takes charge of when a run's frames happen. It must outlive the game.
class Pilot {
public:
    virtual ~Pilot() = default;

    /// Before the game loads.
    virtual void board(Game& game) = 0;
    /// Asked before each frame, and again and again while it says no. Meanwhile it may step or change the game itself.
    /// If it `may_wait`, nothing else paces the asking.
    [[nodiscard]] virtual bool lets_frame_run(bool may_wait) = 0;
    /// After the last frame of a game that has loaded.
    virtual void leave() = 0;
};

/// `run_game`, which is this with a null pilot.
[[nodiscard]] ExitStatus run_piloted_game(const RunOptions& options, Pilot* pilot, FunctionRef<bool()> interrupted,
                                          std::ostream& out, std::ostream& err);

} // namespace troupe::player
