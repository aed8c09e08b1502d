#include "troupe/control/commands.hpp"
#include "troupe/control/game_stage.hpp"
#include "troupe/control/server.hpp"
#include "troupe/player/pilot.hpp"
#include "troupe/player/refuse.hpp"
#include "troupe/player/target.hpp"

#include <format>

namespace troupe {
namespace control {
namespace {

class RemotePilot final : public player::Pilot {
public:
    RemotePilot(Listener listener, bool starts_paused) : server_(std::move(listener)), stage_(starts_paused) {}

    void board(player::Game& game) override { stage_.take_on(game, server_.journal()); }

    bool lets_frame_run(bool may_wait) override {
        // Frames that run back to back can be shorter than a look at the socket.
        if (stage_.state() == RunState::Playing && Clock::now() < next_look_) return true;
        // Short enough for an interrupt to seem immediate.
        constexpr std::chrono::milliseconds nap{50};
        server_.serve(stage_, may_wait && stage_.state() == RunState::Paused ? nap : std::chrono::milliseconds{});
        next_look_ = Clock::now() + std::chrono::milliseconds{1};
        return stage_.state() == RunState::Playing;
    }

    void leave() override { server_.finish(stage_); }

private:
    Server server_;
    GameStage stage_;
    Clock::time_point next_look_;
};

} // namespace
} // namespace control

ExitStatus run_controlled_game(const RunOptions& options, const ControlOptions& control,
                               FunctionRef<bool()> interrupted, std::ostream& out, std::ostream& err) {
    // Before the game loads, so that a client can connect at once and wait.
    auto listener = player::find_playable(options.path).and_then([](const player::Target& target) {
        return control::Listener::open(target.root);
    });
    if (!listener) return player::refuse(err, listener.error());
    err << std::format("Control socket: {}\n", listener->path().string()) << std::flush;
    control::RemotePilot pilot{std::move(*listener), control.paused};
    return player::run_piloted_game(options, &pilot, interrupted, out, err);
}

} // namespace troupe
