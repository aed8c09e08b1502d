#include "troupe/render/scene/scenery.hpp"

#include "troupe/assets/shown.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>
#include <array>
#include <format>

namespace troupe::rendering {
namespace {

constexpr std::string_view too_far_out = "a part of it is not finite or is beyond 1e9, so that part is not drawn";

Tint tint_of_instance(const ObjectInstances& instances, std::size_t index) {
    return instances.colors ? tint_of({vector_at(*instances.colors, index), 1}) : Tint{full_tint};
}

} // namespace

Scenery::Scenery(App& app)
    : app_(app), scene_(app.scene()), warnings_(app, "render"), models_(app, warnings_, revisions_),
      looks_(app.scene(), models_, warnings_) {}

Scenery& Scenery::of(App& app) {
    auto* known = app.resource<Scenery>();
    return known != nullptr ? *known : app.insert_resource<Scenery>(app);
}

void Scenery::walk(std::span<const Entity> chosen, FunctionRef<void(std::span<const Placed>)> visit) {
    begin_walk(chosen);
    // In blocks, since the processor stalls when it reads back a matrix that it has only just written.
    std::array<Placed, 64> block;
    std::size_t count = 0;
    // The place in `block` of the entity before this one, which joins `path_` only if it turns out to be a parent.
    std::size_t last = 0;
    // Those below this are under an entity that was left out.
    std::size_t deepest = 0;
    scene_.walk([&] [[gnu::flatten]] (Handle handle, std::size_t depth, const Transform& local) {
        if (depth > deepest) return;
        if (depth > path_.size()) path_.push_back(block[last]);
        path_.resize(depth);

        Placed& placed = block[count];
        placed.world = affine_of(local);
        placed.look = looks_[handle];
        placed.handle = handle;
        if (depth > 0) {
            const Placed& parent = path_.back();
            placed.world = composed(parent.world, placed.world);
            placed.look.is_hidden |= parent.look.is_hidden;
            placed.look.is_chosen |= parent.look.is_chosen;
        }
        if (!is_drawable(placed.world)) {
            deepest = depth;
            warn(handle, "its transform is not finite or is beyond 1e9, so it is not drawn");
            return;
        }
        deepest = depth + 1;
        last = count++;
        if (count == block.size()) visit(std::span{block}.first(std::exchange(count, 0)));
    });
    visit(std::span{block}.first(count));
}

void Scenery::begin_walk(std::span<const Entity> chosen) {
    looks_.refresh();
    object_bounds_.sweep();
    poses_ = app_.resource<ShownPoses>();
    object_pieces_ = 0;

    for (const Handle handle : chosen_) looks_[handle].is_chosen = false;
    chosen_.clear();
    for (const Entity entity : chosen) {
        if (const Handle handle = scene_.handle_of(entity); handle != Handle::Null) chosen_.push_back(handle);
    }
    for (const Handle handle : chosen_) looks_[handle].is_chosen = true;

    for (const auto& [handle, tree] : objects_) looks_[handle].has_object = false;
    objects_.clear();
    const auto* shown = app_.resource<ShownObjects>();
    if (shown == nullptr) return;
    shown->each([this](Entity entity, const ObjectTree& tree) {
        const Handle handle = scene_.handle_of(entity);
        if (handle == Handle::Null) return;
        objects_.emplace(handle, &tree);
        looks_[handle].has_object = true;
    });
}

void Scenery::each_piece(const Placed& placed, PieceVisitor visit) {
    const Look& look = placed.look;
    if (shows_shape(look)) visit(shapes_.mesh(look.shape, Shapes::usual_level).piece(), placed.world, look.tint);
    each_loaded_piece(placed, visit);
}

void Scenery::each_loaded_piece(const Placed& placed, PieceVisitor visit) {
    const Look& look = placed.look;
    if (look.has_object) each_object_piece(placed, visit);
    if (!look.has_mesh || shows_shape(look)) return;
    const auto pose = poses_ != nullptr ? poses_->of(scene_.entity_of(placed.handle)) : std::span<const Transform>{};
    const bool is_whole = models_.find(look.model)->each_piece(pose, [&](const Piece& piece, const Affine& local) {
        offer(placed, piece, local, look.tint, visit);
    });
    if (!is_whole) warn(placed.handle, too_far_out);
}

void Scenery::each_object_piece(const Placed& placed, PieceVisitor visit) {
    const std::vector<ObjectNode>& nodes = object_of(placed.handle).nodes;
    // In three.js nothing has shadows until it asks. An object that never mentions them should match the scene around
    // it.
    const bool picks_casters =
        std::ranges::any_of(nodes, [](const auto& node) { return node.geometry && node.casts_shadow; });
    const bool picks_receivers = std::ranges::any_of(nodes, &ObjectNode::receives_shadow);

    for (const ObjectNode& node : nodes) {
        if (!node.visible || !node.geometry || !node.geometry->positions) continue;
        const auto& positions = node.geometry->positions;
        const Box bounds =
            object_bounds_.get(positions->revision, positions, [&](Box& box) { box = box_around(*positions); });
        const Affine local = affine_of(node.matrix.data());
        for (const ObjectDraw& draw : node.draws) {
            if (draw.count == 0 || !draw.material || !draw.material->visible) continue;
            object_pieces_ += node.instances ? node.instances->count : 1;
            if (object_pieces_ > most_object_pieces) {
                warn(
                    placed.handle,
                    std::format("script objects have over {} meshes and instances, so some of this one's are not drawn",
                                most_object_pieces));
                return;
            }
            const bool is_lit = draw.material->shading == ObjectMaterial::Shading::Standard;
            const Piece piece{.kind = node.kind,
                              .geometry = node.geometry.get(),
                              .draw = &draw,
                              .bounds = bounds,
                              .casts_shadow =
                                  node.kind == ObjectNode::Kind::Mesh && (picks_casters ? node.casts_shadow : is_lit),
                              .receives_shadow = !picks_receivers || node.receives_shadow,
                              .order = node.render_order};
            if (!node.instances) {
                offer(placed, piece, local, Tint{full_tint}, visit);
                continue;
            }
            for (std::size_t index = 0; index < node.instances->count; ++index) {
                const Affine instance = affine_of(&node.instances->matrices->values[index * 16]);
                offer(placed, piece, composed(local, instance), tint_of_instance(*node.instances, index), visit);
            }
        }
    }
}

void Scenery::offer(const Placed& placed, const Piece& piece, const Affine& local, Tint tint, PieceVisitor visit) {
    const Affine world = composed(placed.world, local);
    const Box box = piece.bounds.in(world);
    if (is_drawable(world) && is_drawable(box.min) && is_drawable(box.max)) {
        visit(piece, world, tint);
    } else {
        warn(placed.handle, too_far_out);
    }
}

void Scenery::warn(Handle handle, std::string_view message) {
    warnings_.of_entity(scene_.name_of(scene_.entity_of(handle)), message);
}

void Scenery::warn(std::string_view message) {
    warnings_.of_asset({.message = std::string{message}}, {});
}

} // namespace troupe::rendering
