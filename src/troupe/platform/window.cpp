#include "troupe/platform/window.hpp"

#include "troupe/platform/gamepads.hpp"
#include "troupe/platform/gl_window.hpp"
#include "troupe/platform/key_map.hpp"

#include <SDL3/SDL_clipboard.h>
#include <SDL3/SDL_events.h>
#include <SDL3/SDL_keyboard.h>
#include <SDL3/SDL_mouse.h>
#include <SDL3/SDL_timer.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

namespace troupe {
namespace {

/// By `PointerShape`.
constexpr std::array system_cursors{
    SDL_SYSTEM_CURSOR_DEFAULT,   SDL_SYSTEM_CURSOR_TEXT,      SDL_SYSTEM_CURSOR_POINTER,    SDL_SYSTEM_CURSOR_MOVE,
    SDL_SYSTEM_CURSOR_EW_RESIZE, SDL_SYSTEM_CURSOR_NS_RESIZE, SDL_SYSTEM_CURSOR_NOT_ALLOWED};

struct CursorDestroyer {
    void operator()(SDL_Cursor* cursor) const { SDL_DestroyCursor(cursor); }
};

window_event::Keystroke keystroke_of(InputButton key, const SDL_KeyboardEvent& event) {
    const SDL_Keymod levels = event.mod & (SDL_KMOD_SHIFT | SDL_KMOD_MODE | SDL_KMOD_LEVEL5);
    return {.key = key,
            .symbol = platform::symbol_of(SDL_GetKeyFromScancode(event.scancode, levels, false)),
            .ctrl = (event.mod & SDL_KMOD_CTRL) != 0,
            .shift = (event.mod & SDL_KMOD_SHIFT) != 0,
            .alt = (event.mod & SDL_KMOD_ALT) != 0,
            .num_lock = (event.mod & SDL_KMOD_NUM) != 0};
}

} // namespace

struct Window::State {
    void translate(const SDL_Event& event, std::vector<WindowEvent>& out);
    void move_pointer(SDL_FPoint place, SDL_FPoint motion, std::vector<WindowEvent>& out);
    void pace();
    [[nodiscard]] float density() const { return std::max(SDL_GetWindowPixelDensity(gl.get()), 1.0F); }
    [[nodiscard]] bool has(SDL_WindowFlags flag) const { return (SDL_GetWindowFlags(gl.get()) & flag) != 0; }

    /// First, since the rest need its driver.
    platform::GlWindow gl;
    bool offscreen = false;
    std::optional<platform::Gamepads> gamepads;
    std::array<std::unique_ptr<SDL_Cursor, CursorDestroyer>, system_cursors.size()> cursors;
    PointerShape shape = PointerShape::Arrow;
    /// In SDL's points. It stays put while the pointer is captured.
    SDL_FPoint pointer{};
    bool captured = false;
    std::uint64_t swap_due_ns = 0;
};

void Window::State::translate(const SDL_Event& event, std::vector<WindowEvent>& out) {
    using namespace window_event;
    switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        if (const std::optional<InputButton> key = platform::key_at(event.key.scancode)) {
            if (!event.key.repeat) out.emplace_back(Button{*key, event.key.down, platform::symbol_of(event.key.key)});
            if (event.key.down) out.emplace_back(keystroke_of(*key, event.key));
        }
        break;
    case SDL_EVENT_TEXT_INPUT: out.emplace_back(Text{event.text.text}); break;
    case SDL_EVENT_MOUSE_MOTION:
        move_pointer({event.motion.x, event.motion.y}, {event.motion.xrel, event.motion.yrel}, out);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        // A window may open under the pointer, and be clicked before any motion.
        if (!captured && (event.button.x != pointer.x || event.button.y != pointer.y)) {
            move_pointer({event.button.x, event.button.y}, {}, out);
        }
        if (const std::optional<InputButton> button = platform::mouse_button(event.button.button)) {
            out.emplace_back(Button{*button, event.button.down});
        }
        break;
    case SDL_EVENT_MOUSE_WHEEL: out.emplace_back(Wheel{event.wheel.x, event.wheel.y}); break;
    case SDL_EVENT_WINDOW_MOUSE_LEAVE: out.emplace_back(PointerLeft{}); break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED: out.emplace_back(Focus{true}); break;
    case SDL_EVENT_WINDOW_FOCUS_LOST: out.emplace_back(Focus{false}); break;
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
    case SDL_EVENT_QUIT: out.emplace_back(CloseRequested{}); break;
    default:
        if (gamepads) gamepads->translate(event, out);
    }
}

void Window::State::move_pointer(SDL_FPoint place, SDL_FPoint motion, std::vector<WindowEvent>& out) {
    if (!captured) pointer = place;
    const float zoom = density();
    out.emplace_back(window_event::PointerMoved{pointer.x * zoom, pointer.y * zoom, motion.x * zoom, motion.y * zoom});
}

/// A driver may accept a swap interval and never wait, or stop waiting once the window is covered. This allows a little
/// more than the display's rate, so it never sleeps where the driver does wait.
void Window::State::pace() {
    const SDL_DisplayMode* const mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(gl.get()));
    const double rate = mode != nullptr && mode->refresh_rate >= 20 ? mode->refresh_rate : 60;
    const auto period = static_cast<std::uint64_t>(0.99e9 / rate);
    const std::uint64_t now = SDL_GetTicksNS();
    if (now < swap_due_ns) SDL_DelayNS(swap_due_ns - now);
    swap_due_ns = std::max(swap_due_ns + period, now);
}

std::expected<std::unique_ptr<Window>, Diagnostic> Window::open(const WindowOptions& options) {
    auto state = std::make_unique<State>();
    if (auto opened = state->gl.open(options); !opened) return std::unexpected{std::move(opened.error())};
    state->offscreen = options.offscreen;
    if (!options.offscreen) state->gamepads.emplace();
    return std::unique_ptr<Window>{new Window{std::move(state)}};
}

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}

Window::~Window() = default;

std::vector<WindowEvent> Window::poll(double seconds) {
    constexpr double longest_wait = 3600;
    if (seconds > 0) {
        SDL_WaitEventTimeout(nullptr, static_cast<Sint32>(std::ceil(std::min(seconds, longest_wait) * 1000)));
    }
    std::vector<WindowEvent> events;
    for (SDL_Event event; SDL_PollEvent(&event);) state_->translate(event, events);
    return events;
}

void Window::swap() {
    SDL_GL_SwapWindow(state_->gl.get());
    if (!state_->offscreen) state_->pace();
}

ImageData Window::read() const {
    return state_->gl.read();
}

PixelSize Window::size() const {
    return state_->gl.size();
}

float Window::scale() const {
    return state_->gl.scale();
}

bool Window::is_maximised() const {
    return state_->has(SDL_WINDOW_MAXIMIZED);
}

bool Window::is_minimised() const {
    return state_->has(SDL_WINDOW_MINIMIZED);
}

bool Window::is_full_screen() const {
    return state_->has(SDL_WINDOW_FULLSCREEN);
}

void Window::set_full_screen(bool full) {
    if (!state_->offscreen) SDL_SetWindowFullscreen(state_->gl.get(), full);
}

void Window::set_title(const std::string& title) {
    SDL_SetWindowTitle(state_->gl.get(), title.c_str());
}

void Window::capture_pointer(bool captured) {
    if (std::exchange(state_->captured, captured) == captured || state_->offscreen) return;
    SDL_Window* const window = state_->gl.get();
    // Before the release, so that it makes no motion. Without the focus the pointer is already the user's.
    if (!captured && state_->has(SDL_WINDOW_INPUT_FOCUS)) {
        SDL_WarpMouseInWindow(window, state_->pointer.x, state_->pointer.y);
    }
    SDL_SetWindowRelativeMouseMode(window, captured);
}

void Window::set_pointer_shape(PointerShape shape) {
    if (std::exchange(state_->shape, shape) == shape) return;
    auto& cursor = state_->cursors.at(std::to_underlying(shape));
    if (!cursor) cursor.reset(SDL_CreateSystemCursor(system_cursors.at(std::to_underlying(shape))));
    SDL_SetCursor(cursor ? cursor.get() : SDL_GetDefaultCursor());
}

void Window::begin_text(PixelPoint caret) {
    constexpr float line_height = 18;
    SDL_Window* const window = state_->gl.get();
    const auto points = [&](float pixels) { return static_cast<int>(std::lround(pixels / state_->density())); };
    const SDL_Rect area{points(caret.x), points(caret.y), 1, points(line_height * scale())};
    SDL_SetTextInputArea(window, &area, 0);
    if (!SDL_TextInputActive(window)) SDL_StartTextInput(window);
}

void Window::end_text() {
    if (SDL_TextInputActive(state_->gl.get())) SDL_StopTextInput(state_->gl.get());
}

std::string Window::clipboard() const {
    const std::unique_ptr<char, decltype(&SDL_free)> text{SDL_GetClipboardText(), SDL_free};
    return text ? text.get() : "";
}

void Window::set_clipboard(const std::string& text) {
    SDL_SetClipboardText(text.c_str());
}

} // namespace troupe
