#include "troupe/player/screen.hpp"

#if TROUPE_HAS_PLATFORM && TROUPE_HAS_RENDER

#include "troupe/platform/game_input.hpp"
#include "troupe/platform/window.hpp"
#include "troupe/render/canvas.hpp"
#include "troupe/render/gpu.hpp"
#include "troupe/render/progress_panel.hpp"
#include "troupe/render/renderer.hpp"
#include "troupe/render/scene_query.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/input.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <thread>
#include <utility>

namespace troupe::player {
namespace {

/// A game goes on while it is minimised, at this slower pace.
constexpr std::chrono::milliseconds unseen_frame{33};
/// A window starts at the game's resolution, or as near to it as these allow.
constexpr PixelSize smallest_start{640, 360};
constexpr PixelSize largest_start{1280, 720};

PixelSize starting_size(Resolution resolution) {
    const bool is_large = resolution.width > largest_start.width || resolution.height > largest_start.height;
    const bool is_small = resolution.width < smallest_start.width && resolution.height < smallest_start.height;
    if (!is_large && !is_small) return {resolution.width, resolution.height};
    return GameArea{.size = is_large ? largest_start : smallest_start}.fitted_to(resolution).size;
}

class WindowScreen final : public Screen {
public:
    WindowScreen(App& app, std::unique_ptr<Window> window, std::unique_ptr<Gpu> gpu)
        : app_(app), window_(std::move(window)), gpu_(std::move(gpu)), renderer_(*gpu_, app), canvas_(*gpu_) {}

    bool read_input() override {
        std::ranges::move(window_->poll(), std::back_inserter(unread_));
        const GameArea picture = area();
        bool has_clicked = false;
        for (; !unread_.empty(); unread_.pop_front()) {
            const WindowEvent& event = unread_.front();
            if (std::holds_alternative<window_event::CloseRequested>(event)) return false;
            if (const auto* focus = std::get_if<window_event::Focus>(&event)) has_focus_ = focus->gained;
            const auto* button = std::get_if<window_event::Button>(&event);
            const bool is_motion = std::holds_alternative<window_event::PointerMoved>(event);
            const bool is_click = button != nullptr && button->down && button->button.name() == "mouse_left";
            // A frame has one place for the pointer, which must be where it clicked. The rest waits for the next.
            if (has_clicked && (is_click || (is_motion && !input().cursor_locked))) break;
            has_clicked = has_clicked || is_click;

            if (button != nullptr && asks_for_full_screen(*button)) {
                window_->set_full_screen(!window_->is_full_screen());
            } else if (!is_motion || has_focus_ || !input().cursor_locked) {
                feed_input(input(), event, picture, resolution());
            }
        }
        return true;
    }

    void show(std::string_view notice) override {
        window_->capture_pointer(input().cursor_locked && has_focus_);
        if (window_->is_minimised()) {
            std::this_thread::sleep_for(unseen_frame);
            return;
        }
        canvas_.resize(area().size);
        renderer_.draw(game_view(app_), canvas_, {.notice = notice});
        canvas_.present(window_->size());
        window_->swap();
        has_picture_ = true;
    }

    void show_progress(std::string_view text, std::optional<float> fraction) override {
        // A desktop takes a window that reads no events for hung.
        std::ranges::move(window_->poll(), std::back_inserter(unread_));
        if (window_->is_minimised()) return;
        has_picture_ ? canvas_.present(window_->size()) : ProgressPanel::draw_backdrop(window_->size());
        if (!progress_) progress_ = std::make_unique<ProgressPanel>();
        progress_->draw(text, fraction, window_->size());
        window_->swap();
    }

    ImageData capture(std::uint32_t width, std::uint32_t height) override {
        canvas_.resize({width, height});
        renderer_.draw(game_view(app_), canvas_);
        return canvas_.read();
    }

    std::expected<void, Diagnostic> save_screenshot(const std::filesystem::path& path) override {
        return write_png(path, capture(resolution().width, resolution().height));
    }

private:
    [[nodiscard]] Input& input() const { return *app_.resource<Input>(); }
    [[nodiscard]] Resolution resolution() const { return *app_.resource<Resolution>(); }
    [[nodiscard]] GameArea area() const { return GameArea{.size = window_->size()}.fitted_to(resolution()); }

    [[nodiscard]] bool asks_for_full_screen(const window_event::Button& event) const {
        const auto is_held = [this](std::string_view name) {
            const std::optional<InputButton> key = InputButton::named(name);
            return key && input().state(*key).pressed;
        };
        const std::string_view key = event.button.name();
        return event.down && (key == "F11" || (key == "Enter" && (is_held("AltLeft") || is_held("AltRight"))));
    }

    App& app_;
    /// Before all that draws, which needs its context to the end.
    std::unique_ptr<Window> window_;
    std::unique_ptr<Gpu> gpu_;
    Renderer renderer_;
    Canvas canvas_;
    std::unique_ptr<ProgressPanel> progress_;
    std::deque<WindowEvent> unread_;
    bool has_focus_ = true;
    bool has_picture_ = false;
};

} // namespace

std::expected<std::unique_ptr<Screen>, Diagnostic> open_screen(App& app, const ScreenOptions& options) {
    const PixelSize size = options.offscreen ? PixelSize{} : starting_size(*app.resource<Resolution>());
    auto window = Window::open({.title = options.title, .size = size, .offscreen = options.offscreen});
    if (!window) return std::unexpected{std::move(window.error())};
    auto gpu = Gpu::create();
    if (!gpu) return std::unexpected{std::move(gpu.error())};
    return std::make_unique<WindowScreen>(app, std::move(*window), std::move(*gpu));
}

} // namespace troupe::player

#else

namespace troupe::player {

std::expected<std::unique_ptr<Screen>, Diagnostic> open_screen(App& /*app*/, const ScreenOptions& /*options*/) {
    return std::unexpected{
        Diagnostic{.code = "NoDisplay", .message = "this build cannot draw, since it lacks `render` or `platform`"}};
}

} // namespace troupe::player

#endif
