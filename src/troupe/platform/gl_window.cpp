#include "troupe/platform/gl_window.hpp"

#include <SDL3/SDL_error.h>
#include <SDL3/SDL_opengl.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <format>
#include <string>
#include <string_view>

namespace troupe {
namespace {

std::string_view environment(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// The drivers to try for a window that is seen, as SDL takes them. Empty if there is no desktop.
std::string desktop_drivers() {
    for (const char* const name : {"SDL_VIDEO_DRIVER", "SDL_VIDEODRIVER"}) {
        const std::string_view chosen = environment(name);
        if (!chosen.empty()) return chosen == "dummy" ? "" : std::string{chosen};
    }
    const bool has_wayland = !environment("WAYLAND_DISPLAY").empty();
    if (environment("DISPLAY").empty()) return has_wayland ? "wayland" : "";
    // X11 first: the packaged SDL lacks libdecor, so on GNOME a Wayland window would have no title bar.
    return has_wayland ? "x11,wayland" : "x11";
}

std::optional<float> scale_from_environment() {
    const std::string_view text = environment("TROUPE_SCALE");
    float scale = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), scale);
    if (error != std::errc{} || end != text.data() + text.size() || !(scale > 0)) return std::nullopt;
    return std::clamp(scale, 0.5F, 4.0F);
}

Diagnostic no_display(std::string_view cause) {
    return {.code = "NoDisplay",
            .message = std::format("there is no display to open a window on ({})", cause),
            .hint = "start it from a desktop, or under `xvfb-run`"};
}

Diagnostic no_opengl(std::string_view cause) {
    return {.code = "NoOpenGL",
            .message = std::format("OpenGL 3.3 is not available ({})", cause),
            .hint = "install your graphics card's driver, or Mesa, which also draws without a card",
            .notes = {"Debian, Ubuntu: sudo apt install libgl1-mesa-dri libegl-mesa0 libglx-mesa0",
                      "Fedora: sudo dnf install mesa-dri-drivers mesa-libEGL mesa-libGL", "Arch: sudo pacman -S mesa"}};
}

/// Through SDL, which gives nothing for a missing function where a loader such as epoxy would abort.
template <class Function>
Function* gl_function(const char* name) {
    return reinterpret_cast<Function*>(SDL_GL_GetProcAddress(name));
}

int to_extent(double pixels) {
    constexpr double largest = 16'384;
    return static_cast<int>(std::clamp(std::round(pixels), 1.0, largest));
}

} // namespace

bool has_display() {
    return !desktop_drivers().empty();
}

namespace platform {

GlWindow::~GlWindow() {
    context_.reset();
    if (guard_) guard_->unwatch();
}

std::expected<void, Diagnostic> GlWindow::open(const WindowOptions& options) {
    chosen_scale_ = scale_from_environment();
    if (auto started = start_video(options.offscreen); !started) return started;
    X11Guard& guard = guard_.emplace();
    if (!create(options)) {
        const Diagnostic failure = no_opengl(SDL_GetError());
        // X11 has two ways to OpenGL, and a system may have the driver for only the second.
        SDL_SetHint(SDL_HINT_VIDEO_FORCE_EGL, "1");
        const bool created = std::string_view{SDL_GetCurrentVideoDriver()} == "x11" && create(options);
        SDL_ResetHint(SDL_HINT_VIDEO_FORCE_EGL);
        if (!created) return std::unexpected{failure};
    }
    guard.watch(get());
    if (!options.offscreen) show(options);
    return {};
}

std::expected<void, Diagnostic> GlWindow::start_video(bool offscreen) {
    const std::string drivers = offscreen ? "offscreen" : desktop_drivers();
    if (drivers.empty()) return std::unexpected{no_display("neither DISPLAY nor WAYLAND_DISPLAY is set")};
    suggest(SDL_HINT_APP_NAME, "Troupe");
    suggest(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    suggest(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    suggest(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    // It would turn the desktop's effects off for as long as the window is open.
    suggest(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");

    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, drivers.c_str(), SDL_HINT_OVERRIDE);
    const bool started = video_.emplace(SDL_INIT_VIDEO).started();
    const std::string cause = SDL_GetError();
    SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    if (started) return {};
    return std::unexpected{offscreen ? no_opengl(cause) : no_display(cause)};
}

bool GlWindow::create(const WindowOptions& options) {
    context_.reset();
    window_.reset();
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    for (const SDL_GLAttr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    // Scenes are drawn on canvases. With alpha, a compositor would show the desktop through the window.
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);

    window_.reset(
        SDL_CreateWindow(options.title.c_str(), to_extent(options.size.width), to_extent(options.size.height),
                         SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY));
    if (window_) context_.reset(SDL_GL_CreateContext(get()));
    return context_ != nullptr;
}

void GlWindow::show(const WindowOptions& options) {
    // SDL sizes windows in points, which are pixels on X11 and larger on a dense Wayland screen.
    double zoom = scale() / std::max(SDL_GetWindowPixelDensity(get()), 1.0F);
    const double width = std::max(options.size.width, 1U);
    const double height = std::max(options.size.height, 1U);
    if (SDL_Rect screen; SDL_GetDisplayUsableBounds(SDL_GetDisplayForWindow(get()), &screen)) {
        constexpr double share_with_frame = 0.92;
        const double fits = std::min(screen.w / width, screen.h / height);
        if (zoom > fits) zoom = fits * share_with_frame;
    }
    SDL_SetWindowSize(get(), to_extent(width * zoom), to_extent(height * zoom));
    SDL_SetWindowPosition(get(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    if (options.maximised) SDL_MaximizeWindow(get());
    SDL_ShowWindow(get());
    SDL_SyncWindow(get());
    // A late frame is shown at once where the driver can, rather than held for the next refresh.
    if (!SDL_GL_SetSwapInterval(-1)) SDL_GL_SetSwapInterval(1);
}

PixelSize GlWindow::size() const {
    int width = 1;
    int height = 1;
    SDL_GetWindowSizeInPixels(get(), &width, &height);
    return {static_cast<std::uint32_t>(std::max(width, 1)), static_cast<std::uint32_t>(std::max(height, 1))};
}

float GlWindow::scale() const {
    const float displays = SDL_GetWindowDisplayScale(get());
    return chosen_scale_.value_or(displays > 0 ? displays : 1);
}

ImageData GlWindow::read() const {
    const auto [width, height] = size();
    const std::size_t row = std::size_t{width} * 4;
    ImageData image{width, height, std::vector<std::uint8_t>(row * height)};
    gl_function<void(GLenum, GLuint)>("glBindFramebuffer")(GL_READ_FRAMEBUFFER, 0);
    gl_function<decltype(glReadPixels)>("glReadPixels")(0, 0, static_cast<GLsizei>(width), static_cast<GLsizei>(height),
                                                        GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    for (std::size_t top = 0; top < height / 2; ++top) {
        std::uint8_t* const upper = image.rgba.data() + (top * row);
        std::swap_ranges(upper, upper + row, image.rgba.data() + ((height - 1 - top) * row));
    }
    for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) image.rgba[alpha] = UINT8_MAX;
    return image;
}

} // namespace platform
} // namespace troupe
