#pragma once

namespace troupe {

/// The size of the agents that the scene's navmesh is baked for, in metres and degrees. It may be on any entity, and
/// the first counts. Without one, these defaults do.
struct NavMesh {
    float agent_radius = 0.5F;
    float agent_height = 2;
    float max_slope = 45;
    /// The highest ledge that an agent walks up or down.
    float step_height = 0.4F;

    bool operator==(const NavMesh&) const = default;
};

/// Walks its entity to the point of the action "nav_set_destination" (argument `target`), until it arrives or gets
/// "nav_clear_destination".
struct NavAgent {
    /// Metres a second, in XZ.
    float speed = 5;
    /// Radians a second at which it turns -Z the way that it walks.
    float turn_speed = 8;
    float stopping_distance = 0.2F;

    bool operator==(const NavAgent&) const = default;
};

/// The navigation module keeps one on each agent. It is read-only, and not saved.
struct NavReadState {
    bool has_target = false;
    bool has_path = false;
    /// True whenever there is no target, since arriving clears it.
    bool is_at_destination = true;
    /// A straight line in XZ; 0 with no target.
    float distance_to_destination = 0;

    bool operator==(const NavReadState&) const = default;
};

} // namespace troupe
