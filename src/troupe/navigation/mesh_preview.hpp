#pragma once

#include "troupe/navigation/geometry.hpp"

#include <memory>
#include <span>

namespace troupe {
class App;
} // namespace troupe

namespace troupe::navigation {

/// A scene's navmesh, for a tool to draw. It is baked apart from the agents' own, so looking changes nothing in a game,
/// and it needs no frame to be run.
class MeshPreview {
public:
    /// `app` must outlive it.
    explicit MeshPreview(App& app);
    ~MeshPreview();
    MeshPreview(const MeshPreview&) = delete;
    MeshPreview& operator=(const MeshPreview&) = delete;

    /// The walkable triangles of the tiles around a finite point, until the next call. Each call bakes a few tiles, the
    /// nearest first, and one that is out of date is given as it was until its turn.
    [[nodiscard]] std::span<const Triangle> update(Vec3 centre);
    /// Whether the last `update` left nothing to bake.
    [[nodiscard]] bool is_complete() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::navigation
