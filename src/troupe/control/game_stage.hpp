#pragma once

#include "troupe/control/stage.hpp"

namespace troupe::player {
class Game;
} // namespace troupe::player

namespace troupe::control {

class Journal;

/// A game with no editor. Whoever owns it runs its frames while it is `Playing`. `stop` ends it for good.
class GameStage : public Stage {
public:
    explicit GameStage(bool is_paused) : is_paused_(is_paused) {}

    /// Before the game loads, so that `journal` hears all. The journal must outlive the game.
    void take_on(player::Game& game, Journal& journal);

    [[nodiscard]] App& app() override;
    [[nodiscard]] RunState state() override;
    [[nodiscard]] std::uint64_t frame() override;
    [[nodiscard]] Overview overview() override;
    [[nodiscard]] Tape tape() override;

    Outcome<> play() override;
    void pause() override { is_paused_ = true; }
    void stop() override;
    void run_frame() override;
    Outcome<std::vector<std::string>> reload() override;
    Outcome<ImageData> capture(std::uint32_t width, std::uint32_t height) override;

    Outcome<> set(Entity entity, const Assignment& assignment) override;
    Outcome<Entity> spawn(const Newcomer& newcomer) override;
    Outcome<> despawn(Entity entity) override;
    Outcome<std::string> undo() override;
    Outcome<std::string> redo() override;
    Outcome<> save() override;

private:
    player::Game* game_ = nullptr;
    std::filesystem::file_time_type started_;
    bool is_paused_;
};

} // namespace troupe::control
