#pragma once

#include "troupe/platform/subsystem.hpp"
#include "troupe/platform/window.hpp"
#include "troupe/platform/x11_guard.hpp"

#include <SDL3/SDL_video.h>

#include <expected>
#include <memory>
#include <optional>

namespace troupe::platform {

/// SDL's video driver, a window of it and that window's OpenGL context.
class GlWindow {
public:
    GlWindow() = default;
    ~GlWindow();
    GlWindow(const GlWindow&) = delete;
    GlWindow& operator=(const GlWindow&) = delete;

    /// Call it once. Fails as `Window::open` does.
    [[nodiscard]] std::expected<void, Diagnostic> open(const WindowOptions& options);

    [[nodiscard]] SDL_Window* get() const { return window_.get(); }
    [[nodiscard]] PixelSize size() const;
    [[nodiscard]] float scale() const;
    [[nodiscard]] ImageData read() const;

private:
    struct Destroyer {
        void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
        void operator()(SDL_GLContext context) const { SDL_GL_DestroyContext(context); }
    };

    std::expected<void, Diagnostic> start_video(bool offscreen);
    /// If not, `SDL_GetError` says why.
    bool create(const WindowOptions& options);
    void show(const WindowOptions& options);

    std::optional<Subsystem> video_;
    std::optional<X11Guard> guard_;
    std::unique_ptr<SDL_Window, Destroyer> window_;
    std::unique_ptr<SDL_GLContextState, Destroyer> context_;
    std::optional<float> chosen_scale_;
};

} // namespace troupe::platform
