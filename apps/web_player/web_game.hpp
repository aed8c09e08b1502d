#pragma once

#include "troupe/player/frame_clock.hpp"
#include "troupe/player/game.hpp"

#include <expected>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::web {

/// A `Game` whose frames the page asks for. Files pass between the two through Emscripten's file system, which is in
/// memory: the page puts the pack at `/game.pack`, and keeps `/saved/saved.ron` in the browser's storage.
class WebGame {
public:
    explicit WebGame(Setup setup);

    /// Before `load`.
    [[nodiscard]] std::expected<void, std::string> set_flag(std::string_view name, std::string_view value);

    [[nodiscard]] std::expected<void, std::string> load();

    /// Runs a frame and draws it, `elapsed` seconds after the last. Headless, it runs frames for a moment, and draws
    /// only the last of all. False once the game is over; from then on it only draws.
    bool advance(double elapsed);
    void report_unsaved(std::string_view cause);

    /// Those that it has not given before, for a person to read.
    [[nodiscard]] std::string take_errors();
    /// The JSON of `--report`, for the frames so far.
    [[nodiscard]] std::string report();

private:
    RunOptions options_;
    std::optional<player::Game> game_;
    player::Screen* screen_ = nullptr;
    player::FrameClock clock_;
    std::size_t errors_taken_ = 0;
};

} // namespace troupe::web
