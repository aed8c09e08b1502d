#pragma once

#include <memory>

struct SDL_Window;

namespace troupe::platform {

/// Xlib ends the process at any request that fails, as some do when the GL driver is broken or another program has
/// destroyed the window. While this lives such a request merely fails. Make it once SDL's video has started; under any
/// driver but X11 it does nothing.
class X11Guard {
public:
    X11Guard();
    ~X11Guard();
    X11Guard(const X11Guard&) = delete;
    X11Guard& operator=(const X11Guard&) = delete;

    /// If another program destroys that window, SDL is told that the user asked to close it.
    void watch(SDL_Window* window);
    /// Call it just before SDL destroys that window.
    void unwatch();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::platform
