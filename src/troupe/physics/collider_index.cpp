#include "troupe/physics/collider_index.hpp"

#include <algorithm>
#include <utility>

namespace troupe::physics {
namespace {

btDbvtVolume volume_of(const Bounds& bounds) {
    return btDbvtVolume::FromMM(bounds.min, bounds.max);
}

/// The room that a leaf has to spare, so that most moves leave the tree alone.
double slack_of(const Body& body) {
    return std::min(body.shape->inner_radius / 2, 0.25) +
           (body.is_dynamic() ? std::min(body.velocity.length() * step_seconds, 0.5) : 0);
}

/// Whether its leaf is neither too small nor far too large.
bool is_covered(const Body& body, const Bounds& bounds) {
    return body.leaf != nullptr && body.leaf->volume.Contain(volume_of(bounds)) &&
           volume_of(bounds.grown(4 * slack_of(body))).Contain(body.leaf->volume);
}

struct Visitor final : btDbvt::ICollide {
    explicit Visitor(ColliderIndex::Visit to_call) : visit(to_call) {}

    using ICollide::Process;
    void Process(const btDbvtNode* leaf) override { visit(*static_cast<Body*>(leaf->data)); }

    ColliderIndex::Visit visit;
};

/// Counts the colliders over the middle of a newcomer, up to the limits.
struct CrowdCounter final : btDbvt::ICollide {
    CrowdCounter(const btVector3& at, bool is_dynamic) : point(volume_of({at, at})), counts_dynamic(is_dynamic) {}

    using ICollide::Process;
    bool Descent(const btDbvtNode* node) override { return !is_full() && Intersect(node->volume, point); }
    void Process(const btDbvtNode* leaf) override {
        const Body& body = *static_cast<const Body*>(leaf->data);
        if (!Intersect(volume_of(body.solid().bounds()), point)) return;
        ++all;
        if (counts_dynamic && body.is_dynamic() && !body.is_sensor()) ++dynamic;
    }
    [[nodiscard]] bool is_full() const {
        return all >= ColliderIndex::most_in_one_place || dynamic >= ColliderIndex::most_dynamic_in_one_place;
    }

    btDbvtVolume point;
    bool counts_dynamic;
    int all = 0;
    int dynamic = 0;
};

void search(const btDbvt& tree, const Bounds& area, ColliderIndex::Visit visit) {
    Visitor visitor{visit};
    tree.collideTV(tree.m_root, volume_of(area), visitor);
}

} // namespace

void ColliderIndex::place(Body& body) {
    cover(body, body.solid().bounds());
}

bool ColliderIndex::place_if_room(Body& body) {
    const Bounds bounds = body.solid().bounds();
    if (is_covered(body, bounds)) return true;
    remove(body);
    CrowdCounter crowd{bounds.centre(), body.is_dynamic() && !body.is_sensor()};
    btDbvt::collideTU(solids_.m_root, crowd);
    btDbvt::collideTU(sensors_.m_root, crowd);
    if (!crowd.is_full()) cover(body, bounds);
    return !crowd.is_full();
}

void ColliderIndex::stretch(Body& body, const btVector3& motion) {
    cover(body, body.solid().bounds().swept(motion));
}

void ColliderIndex::remove(Body& body) {
    if (body.leaf != nullptr) tree_of(body).remove(std::exchange(body.leaf, nullptr));
}

void ColliderIndex::cover(Body& body, const Bounds& bounds) {
    if (is_covered(body, bounds)) return;
    btDbvtVolume volume = volume_of(bounds.grown(slack_of(body)));
    if (body.leaf == nullptr) {
        body.leaf = tree_of(body).insert(volume, &body);
    } else {
        tree_of(body).update(body.leaf, volume);
    }
}

void ColliderIndex::solids_in(const Bounds& area, Visit visit) const {
    search(solids_, area, visit);
}

void ColliderIndex::sensors_in(const Bounds& area, Visit visit) const {
    search(sensors_, area, visit);
}

void ColliderIndex::solids_along(const btVector3& from, const btVector3& to, Visit visit) const {
    Visitor visitor{visit};
    btDbvt::rayTest(solids_.m_root, from, to, visitor);
}

} // namespace troupe::physics
