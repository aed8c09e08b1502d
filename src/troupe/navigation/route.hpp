#pragma once

#include "troupe/navigation/mesh_query.hpp"

#include <optional>
#include <span>
#include <vector>

namespace troupe::navigation {

/// A way, and how far along it an agent has come. Distances are in XZ.
class Route {
public:
    /// From where the agent stands, which may be beside the first spot. `way` must not be empty.
    Route(Vec3 start, std::vector<Spot> way);

    struct Progress {
        Spot reached;
        /// The direction of the last stretch that was walked, of any length; zero if none was.
        Vec3 heading;
        bool is_finished = false;
    };

    /// Walks on from `at`, by `distance` at most, and finishes `short_by` before the end.
    Progress advance(Vec3 at, float distance, float short_by);
    /// How far a point is from the stretch that is being walked.
    [[nodiscard]] float distance_to(Vec3 point) const;
    /// From `at`, by the spots ahead, to the end.
    [[nodiscard]] float length_from(Vec3 at) const;

    /// Notes the first spot ahead whose polygon is gone. What lies before it can still be walked.
    void check(const dtNavMesh& mesh);
    /// Whether a walk of `distance` from `at` would come to that spot.
    [[nodiscard]] bool breaks_within(Vec3 at, float distance) const;

    /// From the start of that stretch to the end.
    [[nodiscard]] std::span<const Spot> ahead() const { return std::span{way_}.subspan(next_ - 1); }

private:
    std::vector<Spot> way_;
    /// From each spot to the end.
    std::vector<float> remaining_;
    std::size_t next_ = 1;
    std::optional<std::size_t> first_gone_;
};

} // namespace troupe::navigation
