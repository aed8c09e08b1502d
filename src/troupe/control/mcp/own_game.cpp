#include "troupe/control/mcp/own_game.hpp"

#include "troupe/player/game.hpp"

#include <algorithm>

namespace troupe::control {

OwnGame::OwnGame(player::Target target, Setup setup, Listener listener, std::ostream& err)
    : GameStage(true), target_(std::move(target)), setup_(std::move(setup)), err_(&err), server_(std::move(listener)) {}

OwnGame::~OwnGame() {
    server_.finish(*this);
}

void OwnGame::run(std::chrono::milliseconds patience, Interests others) {
    using std::chrono::milliseconds;
    if (state() == RunState::Playing) {
        patience = std::clamp(std::chrono::ceil<milliseconds>(frame_due_ - Clock::now()), milliseconds{}, patience);
    }
    server_.serve(*this, patience, std::move(others));
    const Clock::time_point now = Clock::now();
    if (state() != RunState::Playing || now < frame_due_) return;
    const auto period = std::chrono::round<Clock::duration>(std::chrono::duration<double>{Time::fixed_dt});
    frame_due_ = std::max(frame_due_, now - period) + period;
    run_frame();
}

Outcome<> OwnGame::load() {
    // First, since there can be only one window, even offscreen.
    game_.reset();
    game_ = std::make_unique<player::Game>(RunOptions{.path = target_.root / target_.path, .setup = setup_}, target_,
                                           *err_);
    take_on(*game_, server_.journal());
    needs_loading_ = !game_->load();
    if (needs_loading_) return std::unexpected{game_->errors().rows().back().problem};
    return {};
}

Outcome<> OwnGame::prepare() {
    return needs_loading_ ? load() : Outcome<>{};
}

RunState OwnGame::state() {
    return needs_loading_ || is_stopped_ ? RunState::Stopped : GameStage::state();
}

std::uint64_t OwnGame::frame() {
    return needs_loading_ ? 0 : GameStage::frame();
}

Outcome<> OwnGame::play() {
    // One that a script has quit stays to be looked at until now.
    return (game_->is_over() ? load() : Outcome<>{}).and_then([this] {
        is_stopped_ = false;
        return GameStage::play();
    });
}

void OwnGame::stop() {
    is_stopped_ = true;
    needs_loading_ = true;
}

} // namespace troupe::control
