#pragma once

#include "troupe/assets/image_data.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/platform/window_event.hpp"
#include "troupe/render/view.hpp"

#include <cstdint>
#include <expected>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace troupe {

struct WindowOptions {
    std::string title;
    /// At a display scale of 1. It is made smaller, in proportion, if the screen is. Offscreen it is exact.
    PixelSize size{1280, 720};
    /// Needs no display, and shows nothing.
    bool offscreen = false;
    bool maximised = false;
};

enum class PointerShape : std::uint8_t { Arrow, Text, Hand, Move, ResizeAcross, ResizeDown, NotAllowed };

/// Whether the environment names a desktop to open a window on. It may still turn out not to answer.
[[nodiscard]] bool has_display();

/// A window with an OpenGL 3.3 context, which is current from `open` on. Use it from the main thread, one at a time.
class Window {
public:
    /// Fails with `NoDisplay` or `NoOpenGL`, and the hint says what to do or install.
    [[nodiscard]] static std::expected<std::unique_ptr<Window>, Diagnostic> open(const WindowOptions& options);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// What has happened since the last call. If nothing has, it waits up to `seconds` for something to.
    [[nodiscard]] std::vector<WindowEvent> poll(double seconds = 0);
    /// Shows what was drawn, in step with the display where that can be had, and else paced by the clock to the
    /// display's rate. Offscreen it does not wait.
    void swap();
    /// What has been drawn since the last `swap`.
    [[nodiscard]] ImageData read() const;

    /// Of its framebuffer.
    [[nodiscard]] PixelSize size() const;
    /// How many pixels the user wants for each of an ordinary screen's: 1, 1.5, 2. `TROUPE_SCALE` overrides it.
    [[nodiscard]] float scale() const;
    [[nodiscard]] bool is_maximised() const;
    [[nodiscard]] bool is_minimised() const;
    [[nodiscard]] bool is_full_screen() const;
    void set_full_screen(bool full);
    void set_title(const std::string& title);

    /// Hides the pointer and holds it in the window, or lets it go where it was.
    void capture_pointer(bool captured);
    void set_pointer_shape(PointerShape shape);
    /// `caret` places an input method's pop-up.
    void begin_text(PixelPoint caret);
    void end_text();
    [[nodiscard]] std::string clipboard() const;
    void set_clipboard(const std::string& text);

private:
    struct State;
    explicit Window(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// Replaces the file in one step.
[[nodiscard]] std::expected<void, Diagnostic> write_png(const std::filesystem::path& path, const ImageData& image);
/// Whether the file bears the mark that `write_png` leaves, and so is no artist's work.
[[nodiscard]] bool is_from_write_png(const std::filesystem::path& path);

} // namespace troupe
