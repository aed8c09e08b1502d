#pragma once

#include "troupe/assets/image_data.hpp"
#include "troupe/base/diagnostic.hpp"

#include <expected>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace troupe {
class App;
} // namespace troupe

namespace troupe::player {

/// Where a run is drawn. It is abstract so that the rest of the player is the same in a build that cannot draw.
class Screen {
public:
    virtual ~Screen() = default;

    /// Gives the game what the player has done. False once the window is closed.
    [[nodiscard]] virtual bool read_input() = 0;
    /// Draws the frame that has just run, with `notice` over it, and waits until the next is due.
    virtual void show(std::string_view notice) = 0;
    /// Shows how far long work has come, over the last picture. It does not look at the world, which may be half made.
    virtual void show_progress(std::string_view text, std::optional<float> fraction) = 0;
    /// Draws the frame that has just run at that size, and shows nothing.
    [[nodiscard]] virtual ImageData capture(std::uint32_t width, std::uint32_t height) = 0;
    /// At the project's resolution, whatever the window's.
    [[nodiscard]] virtual std::expected<void, Diagnostic> save_screenshot(const std::filesystem::path& path) = 0;
};

struct ScreenOptions {
    std::string title;
    /// For a screenshot alone.
    bool offscreen = false;
};

/// `app` must outlive it. Fails as `Window::open` does, or with `NoDisplay` in a build that cannot draw.
[[nodiscard]] std::expected<std::unique_ptr<Screen>, Diagnostic> open_screen(App& app, const ScreenOptions& options);

} // namespace troupe::player
