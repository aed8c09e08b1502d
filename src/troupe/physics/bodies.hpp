#pragma once

#include "troupe/physics/collider_index.hpp"
#include "troupe/world/scene.hpp"

#include <span>
#include <unordered_map>
#include <vector>

namespace troupe::physics {

/// Keeps a `Body` for each entity that needs one, and keeps the two in agreement.
///
/// Scripts write transforms unannounced, so each step compares those of all bodies. The rest of a step visits only the
/// bodies that are *stirred*: those that move, or that something has happened to.
class Bodies {
public:
    /// How a body came to be where its transform says.
    enum class Arrival : std::uint8_t { Put, Travelled };

    Bodies(App& app, WarnOnce& warnings);

    /// Takes in the components that were added, edited or removed. If that leaves none of the earlier bodies, it first
    /// calls `forget_all`, after which nothing may point to one.
    void follow_components(FunctionRef<void()> forget_all);
    void follow_transforms();
    /// Before a frame's first step: finds which of the walls that were gliding have been moved on since.
    void note_moves_by_frames();
    /// Takes in the transforms of the entity and its descendants, and gives their bodies, parents first.
    std::vector<Body*> follow_subtree(Entity entity, Arrival arrival);
    /// Moves an entity in world space, with its descendants.
    void shift(Body& body, const btVector3& offset);
    /// Writes the poses of dynamic bodies to the scene, and takes in where that puts their descendants.
    void write_poses();
    /// Drops what is gone, and lets rest those that `is_restless` does not name.
    void end_step(FunctionRef<bool(const Body&)> is_restless);

    [[nodiscard]] Body* find(Entity entity);
    /// The entity must be alive.
    Body& find_or_add(Entity entity);
    void stir(Body& body);
    /// It grows as bodies are stirred.
    [[nodiscard]] const std::vector<Body*>& stirred() const { return stirred_; }
    [[nodiscard]] bool empty() const { return bodies_.empty() && gone_.empty(); }
    [[nodiscard]] ColliderIndex& index() { return index_; }
    [[nodiscard]] const ColliderIndex& index() const { return index_; }

private:
    using Map = std::unordered_map<Entity, Body>;

    void lose_component(Entity entity, FunctionRef<void(Body&)> take);
    void erase(Body& body);
    void refresh_all(std::vector<Body*> bodies);
    void refresh(Body& body, Arrival arrival);
    void read_components(Body& body);
    void read_pose(Body& body, Arrival arrival);
    void read_shape(Body& body);
    void drop_shape(Body& body);
    void set_host(Body& body, Body* host);
    void write_pose(Body& body);
    [[nodiscard]] bool has_changed(const Body& body);
    [[nodiscard]] const Ancestry& ancestry_of(Entity entity);
    void forget_ancestries();

    App* app_;
    WarnOnce* warnings_;
    Watch rigid_bodies_;
    Watch colliders_;
    ShapeMaker shapes_;
    ColliderIndex index_;
    Map bodies_;
    std::vector<Map::node_type> gone_;
    std::vector<Body*> stirred_;
    /// Those that have a dynamic body above them, as of this step's `follow_transforms`.
    std::vector<Body*> riders_;
    /// By parent. It holds only while no transform changes.
    std::unordered_map<Entity, Ancestry> ancestries_;
    std::uint64_t models_revision_ = 0;
    std::uint64_t steps_ = 0;
};

/// An order that is the same in every run and has nothing to do with place. Bullet's trees do not balance themselves,
/// so a row of tiles that is added from one end to the other would make a list.
void scramble(std::span<Body*> bodies);

} // namespace troupe::physics
