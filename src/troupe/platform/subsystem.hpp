#pragma once

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

namespace troupe::platform {

/// Sets a hint that yields to the environment, and to a host that has set it.
inline void suggest(const char* hint, const char* value) {
    SDL_SetHintWithPriority(hint, value, SDL_HINT_DEFAULT);
}

/// A share in one part of SDL. SDL counts them, so the window and the sound device come and go independently.
class Subsystem {
public:
    explicit Subsystem(SDL_InitFlags part) : part_(part) {
        suggest(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        started_ = SDL_InitSubSystem(part);
    }
    ~Subsystem() {
        if (started_) SDL_QuitSubSystem(part_);
    }
    Subsystem(const Subsystem&) = delete;
    Subsystem& operator=(const Subsystem&) = delete;

    /// If not, `SDL_GetError` says why.
    [[nodiscard]] bool started() const { return started_; }

private:
    SDL_InitFlags part_;
    bool started_ = false;
};

} // namespace troupe::platform
