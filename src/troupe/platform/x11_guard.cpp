#include "troupe/platform/x11_guard.hpp"

#if __has_include(<X11/Xlib.h>)

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_loadso.h>
#include <SDL3/SDL_system.h>
#include <SDL3/SDL_video.h>
#include <X11/Xlib.h>

#include <string_view>

namespace troupe::platform {

struct X11Guard::State {
    /// Loaded as SDL loads it, so that a program which never opens a window does not need it.
    std::unique_ptr<SDL_SharedObject, decltype(&SDL_UnloadObject)> xlib{SDL_LoadObject("libX11.so.6"),
                                                                        SDL_UnloadObject};
    decltype(&XSetErrorHandler) set_handler = nullptr;
    XErrorHandler earlier_handler = nullptr;
    ::Window watched = 0;
    /// Of the watched window, once it is gone.
    Display* lost_from = nullptr;
};

X11Guard::X11Guard() {
    if (std::string_view{SDL_GetCurrentVideoDriver()} != "x11") return;
    auto state = std::make_unique<State>();
    if (!state->xlib) return;
    state->set_handler =
        reinterpret_cast<decltype(&XSetErrorHandler)>(SDL_LoadFunction(state->xlib.get(), "XSetErrorHandler"));
    if (state->set_handler == nullptr) return;
    state->earlier_handler = state->set_handler([](Display* /*display*/, XErrorEvent* /*error*/) { return 0; });
    state_ = std::move(state);
}

X11Guard::~X11Guard() {
    if (!state_) return;
    SDL_SetX11EventHook(nullptr, nullptr);
    state_->set_handler(state_->earlier_handler);
}

void X11Guard::watch(SDL_Window* window) {
    if (!state_) return;
    state_->watched = static_cast<::Window>(
        SDL_GetNumberProperty(SDL_GetWindowProperties(window), SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0));
    const auto hook = [](void* state, XEvent* event) {
        State& guard = *static_cast<State*>(state);
        if (event->type == DestroyNotify && event->xdestroywindow.window == guard.watched) {
            guard.lost_from = event->xdestroywindow.display;
            SDL_Event quit{.type = SDL_EVENT_QUIT};
            SDL_PushEvent(&quit);
        }
        return true;
    };
    SDL_SetX11EventHook(hook, state_.get());
}

void X11Guard::unwatch() {
    if (!state_ || state_->lost_from == nullptr) return;
    // SDL hides a window before it destroys it, and would wait for ever to hear that this one is hidden.
    XEvent hidden{
        .xunmap = {
            .type = UnmapNotify, .display = state_->lost_from, .event = state_->watched, .window = state_->watched}};
    const auto put_back =
        reinterpret_cast<decltype(&XPutBackEvent)>(SDL_LoadFunction(state_->xlib.get(), "XPutBackEvent"));
    if (put_back != nullptr) put_back(state_->lost_from, &hidden);
}

} // namespace troupe::platform

#else

namespace troupe::platform {

struct X11Guard::State {};
X11Guard::X11Guard() = default;
X11Guard::~X11Guard() = default;
void X11Guard::watch(SDL_Window* /*window*/) {}
void X11Guard::unwatch() {}

} // namespace troupe::platform

#endif
