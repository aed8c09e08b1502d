#pragma once

namespace troupe {

/// Thickens evenly between two distances from the camera, in metres.
struct Fog {
    bool enabled = false;
    float start = 10;
    float end = 100;

    bool operator==(const Fog&) const = default;
};

/// Moves the view, and no transform.
struct ScreenShake {
    /// In metres, at its start.
    float intensity = 0;
    /// On the clock of `Time::elapsed`.
    double began = 0;
    double seconds = 0;

    /// How far the view may be from its place at that time. It falls evenly to 0.
    [[nodiscard]] constexpr float amplitude(double elapsed) const {
        const double left = seconds - (elapsed - began);
        return left > 0 ? static_cast<float>(intensity * (left / seconds)) : 0;
    }

    bool operator==(const ScreenShake&) const = default;
};

/// What scripts have asked of the whole view. Every `App` has this resource, and a change of scene resets it.
struct ViewEffects {
    Fog fog;
    ScreenShake shake;

    bool operator==(const ViewEffects&) const = default;
};

} // namespace troupe
