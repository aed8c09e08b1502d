#pragma once

namespace troupe {

/// Two numbers for a game's own rules: nothing holds `current` to `max`, and nothing happens at 0.
struct Health {
    float current = 100;
    float max = 100;

    bool operator==(const Health&) const = default;
};

} // namespace troupe
