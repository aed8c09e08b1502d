#pragma once

#include "troupe/render/scene_query.hpp"
#include "troupe/render/view.hpp"

#include <optional>

namespace troupe::editor::viewport {

/// The editor's own camera, which stays upright and looks at a pivot. Its distance from that is the scale at which the
/// user works: the clipping planes, the speed of flight and the size of an orthographic view all follow it.
class SceneCamera {
public:
    [[nodiscard]] View view() const;
    [[nodiscard]] Vec3 pivot() const { return now_.pivot; }
    [[nodiscard]] float distance() const { return now_.distance; }
    /// In metres a second.
    [[nodiscard]] float flying_speed() const;
    [[nodiscard]] bool is_gliding() const { return glide_.has_value(); }

    /// Takes over a view, less its roll, with the pivot that far in front of it.
    void adopt(const View& view, float distance);

    // Each of these ends a glide. Angles are in radians, to the left and up.

    /// About the pivot.
    void orbit(float yaw, float pitch);
    /// About the eye.
    void look(float yaw, float pitch);
    /// Along its own axes: right, up and back.
    void shift(Vec3 metres);
    /// Multiplies the distance by moving the eye.
    void zoom(float factor);
    /// Multiplies the distance by moving the pivot.
    void reach(float factor);

    /// Glides to where the box fills a picture of that width over height.
    void frame(const WorldBox& box, float aspect);
    /// Glides round to look at the pivot from that side.
    void look_from(Vec3 side);
    void advance(float seconds);

    bool orthographic = false;

private:
    struct Stance {
        Vec3 pivot;
        float yaw = 0.6F;
        float pitch = -0.45F;
        float distance = 10;

        [[nodiscard]] Quat rotation() const;
        [[nodiscard]] Vec3 back() const;
        void face(Vec3 forward, Vec3 up);
    };

    struct Glide {
        Stance from;
        Stance to;
        float seconds = 0;
    };

    [[nodiscard]] static std::optional<Stance> sound(Stance stance);
    void take(const Stance& stance);
    void glide_to(const Stance& stance);

    Stance now_;
    std::optional<Glide> glide_;
    float fov_ = Camera{}.fov;
};

} // namespace troupe::editor::viewport
