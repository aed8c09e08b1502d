#pragma once

#include "troupe/control/game_stage.hpp"
#include "troupe/control/server.hpp"
#include "troupe/player/setup.hpp"
#include "troupe/player/target.hpp"

#include <iosfwd>

namespace troupe::control {

/// The game that `troupe mcp` runs when it has none to attach to: headless, and paused at frame 0. It is loaded for the
/// first request, and afresh after `stop`, so a project that does not load can be mended and tried again.
class OwnGame final : private GameStage {
public:
    /// The game's log is shown on `err`.
    OwnGame(player::Target target, Setup setup, Listener listener, std::ostream& err);
    ~OwnGame() override;
    OwnGame(const OwnGame&) = delete;
    OwnGame& operator=(const OwnGame&) = delete;

    [[nodiscard]] const std::filesystem::path& socket() const { return server_.socket(); }
    /// Serves its socket, and runs a frame if one is due. It waits as `Server::serve` does.
    void run(std::chrono::milliseconds patience, Interests others);

private:
    Outcome<> load();
    Outcome<> prepare() override;
    [[nodiscard]] RunState state() override;
    [[nodiscard]] std::uint64_t frame() override;
    Outcome<> play() override;
    void stop() override;

    player::Target target_;
    Setup setup_;
    std::ostream* err_;
    Server server_;
    /// After the server, whose journal it writes to.
    std::unique_ptr<player::Game> game_;
    /// From `stop` to `play`.
    bool is_stopped_ = false;
    bool needs_loading_ = true;
    Clock::time_point frame_due_;
};

} // namespace troupe::control
