#pragma once

#include "troupe/physics/collider_index.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace troupe::physics {

/// Works out one move of a character among the colliders, and changes none of them. Bullet's own controller has a
/// gravity and a clock of its own, and cannot make a move at once.
class Controller {
public:
    /// `members` are the bodies of the entity and its descendants, the entity's first. None of them is in its way.
    Controller(const ColliderIndex& index, std::span<Body* const> members, Gait gait);

    /// Stands on top of a floor that its centre is in, or level with. From there the shortest way out may be down.
    void rise_out_of_floor();
    /// Gets out of the walls that it overlaps, as far as other walls let it.
    void free_itself();
    /// Walks, climbs, and rises or falls.
    void move(const btVector3& motion);
    /// Goes straight, and slides along whatever it meets.
    void drift(const btVector3& motion);
    [[nodiscard]] std::optional<Ground> ground() const;

    /// How far all of the above have taken it.
    [[nodiscard]] const btVector3& offset() const { return offset_; }

private:
    struct Hit {
        Impact impact;
        const Body* body = nullptr;
    };

    /// What stops a move. A dynamic body gives way to a controller that a wall pushes.
    enum class Stops : std::uint8_t { Solids, Walls };

    /// Moves `at` as far as it can go. The hit's fraction is how much of `motion` that was.
    std::optional<Hit> advance(btVector3& at, const btVector3& motion, Stops stops = Stops::Solids) const;
    /// With `lands`, it stops on the first ground, and gives that.
    std::optional<Ground> slide(btVector3& at, const btVector3& motion, bool lands, Stops stops = Stops::Solids) const;
    /// Follows slopes up and walls along. Gives whether a wall was in the way.
    bool walk(btVector3& at, const btVector3& motion) const;
    void walk_or_step(const btVector3& motion, const std::optional<Ground>& from);
    void keep_to_ground();
    [[nodiscard]] std::optional<Ground> footing(const Hit& hit, const btVector3& at) const;
    [[nodiscard]] bool blocks(const Body& body) const;

    const ColliderIndex* index_;
    /// Sorted by address, to be searched.
    std::vector<const Body*> members_;
    std::vector<Solid> shapes_;
    Bounds bounds_;
    double step_height_;
    /// The least Y of a ground's normal.
    double least_rise_;
    btVector3 offset_ = zero();
};

} // namespace troupe::physics
