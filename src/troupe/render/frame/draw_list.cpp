#include "troupe/render/frame/draw_list.hpp"

#include <algorithm>
#include <format>
#include <tuple>

namespace troupe::rendering {
namespace {

/// What reaches less far from its middle, in pixels, casts no shadow.
constexpr float least_caster = 2;
/// Past this many draw calls, blended instances are ordered by depth only between this many slabs.
constexpr std::size_t most_exact_runs = 1024;
constexpr std::size_t slabs = 64;

/// Keeps its memory unless that is far more than the last frame needed.
template <class T>
void recycle(std::vector<T>& list) {
    if (list.capacity() > (list.size() * 4) + 1024) list = std::vector<T>{};
    list.clear();
}

bool blocks_light(const ObjectMaterial& material, Tint tint) {
    using Blending = ObjectMaterial::Blending;
    if (tint.a < full_tint / 2) return false;
    return material.blending == Blending::Opaque || (material.blending == Blending::Alpha && material.opacity >= 0.5F);
}

/// How far a box with that half size reaches from its middle, once it is in `space`. Exact unless that is sheared.
float reach_of(const Affine& space, glm::vec3 half) {
    const glm::vec3 x = space[0] * half.x;
    const glm::vec3 y = space[1] * half.y;
    const glm::vec3 z = space[2] * half.z;
    const float shear = std::abs(glm::dot(x, y)) + std::abs(glm::dot(y, z)) + std::abs(glm::dot(z, x));
    return std::sqrt(glm::dot(x, x) + glm::dot(y, y) + glm::dot(z, z) + (2 * shear));
}

/// The same, with what points and sprites gain as they are drawn. A sprite turns about its origin.
float reach_of_piece(const Piece& piece, const Affine& world, const Eye& eye) {
    const ObjectMaterial& material = *piece.draw->material;
    if (piece.kind == ObjectNode::Kind::Sprite) {
        const bool grows = !material.size_attenuation && !eye.lens.orthographic;
        return reach_of(world, glm::max(-piece.bounds.min, piece.bounds.max)) *
               (grows ? std::abs(eye.depth_of(world[3] - eye.position)) : 1);
    }
    const bool is_wide = piece.kind == ObjectNode::Kind::Points && material.size_attenuation;
    return reach_of(world, piece.bounds.half()) + (is_wide ? std::clamp(material.point_size, 0.0F, farthest) : 0);
}

} // namespace

std::size_t DrawList::KeyHash::operator()(const Key& key) const {
    const std::hash<const void*> hash;
    return (hash(key.geometry) * 31) + (hash(key.material) * 7) + key.first + std::hash<float>{}(key.order);
}

void DrawList::begin(Scenery& scenery, const Eye& eye, std::optional<glm::vec3> to_sun) {
    scenery_ = &scenery;
    eye_ = &eye;
    to_sun_ = to_sun;
    batch_count_ = 0;
    batch_indices_.clear();
    shape_batches_.fill(no_batch);
    last_key_ = {};
    recycle(casters_);
    recycle(layers_);
    recycle(joints_);
    outlined_bounds_ = {};
    nearest_ = std::numeric_limits<float>::infinity();
    deepest_ = -nearest_;
    seen_ = culled_ = 0;
}

DrawList::Sighting DrawList::sight(glm::vec3 centre, float radius, bool may_cast) {
    Sighting sighting{centre, radius};
    sighting.depth = eye_->depth_of(sighting.centre);
    sighting.is_seen = eye_->frustum.meets(sighting.centre, sighting.radius);
    sighting.casts = may_cast && to_sun_ &&
                     sighting.radius * eye_->pixels_per_metre(std::abs(sighting.depth)) > least_caster &&
                     (sighting.is_seen || eye_->frustum.meets_swept(sighting.centre, sighting.radius, -*to_sun_));
    if (!sighting.is_seen) {
        ++culled_;
        return sighting;
    }
    ++seen_;
    // A floor that reaches under the eye does not count as near.
    const float front = sighting.depth - sighting.radius;
    nearest_ = std::min(nearest_, eye_->lens.orthographic ? front : std::max(front, sighting.radius / 8));
    deepest_ = std::max(deepest_, sighting.depth + sighting.radius);
    return sighting;
}

void DrawList::put(std::uint32_t batch, const Affine& world, Tint tint, const Sighting& sighting, bool is_outlined) {
    Batch& into = batches_[batch];
    std::vector<Instance>& list = sighting.is_seen ? into.seen : into.unseen;
    const auto index = static_cast<std::uint32_t>(list.size());
    Instance& instance = list.emplace_back(world, tint, static_cast<float>(joints_.size()));
    instance.space[3] = world[3] - eye_->position;
    if (sighting.casts) casters_.push_back({sighting.centre, sighting.radius, batch, index, sighting.is_seen});
    if (!sighting.is_seen) return;
    if (into.is_blended) layers_.push_back({into.piece.order, sighting.depth, batch, index});
    if (is_outlined) {
        into.outlined.push_back(instance);
        outlined_bounds_.add({sighting.centre - sighting.radius, sighting.centre + sighting.radius});
    }
}

[[gnu::flatten]] void DrawList::add_shape(const Placed& placed) {
    const Look& look = placed.look;
    const Affine& space = placed.world;
    const Sighting sighting =
        sight(space[3] - eye_->position, reach_of(space, Shapes::half_size(look.shape)), look.tint.a >= full_tint / 2);
    if (!sighting.is_seen && !sighting.casts) return;

    // By its scale, not its box, which would change as it spins.
    const float size = std::sqrt(std::max(glm::dot(space[0], space[0]), glm::dot(space[2], space[2])));
    const std::size_t level =
        Shapes::level_for(look.shape, size / 2 * eye_->pixels_per_metre(std::abs(sighting.depth)));
    const bool mirrored = is_mirrored(space);
    const bool blended = look.tint.a < full_tint;
    const std::size_t mesh = (std::to_underlying(look.shape) * Shapes::levels) + level;
    std::uint32_t& batch = shape_batches_[(mesh * 4) + (mirrored ? 2 : 0) + (blended ? 1 : 0)];
    if (batch == no_batch) {
        batch = batch_for(scenery_->shapes().mesh(look.shape, level).piece(), mirrored, blended);
        batches_[batch].is_closed = look.shape != Shape::Plane;
    }
    put(batch, space, look.tint, sighting, look.is_chosen);
}

void DrawList::add(std::span<const Placed> block) {
    for (const Placed& placed : block) {
        if (placed.look.is_hidden) continue;
        const bool is_shape = scenery_->shows_shape(placed.look);
        if (is_shape) add_shape(placed);
        if (!placed.look.has_object && (is_shape || !placed.look.has_mesh)) continue;
        scenery_->each_loaded_piece(
            placed, [&](const Piece& piece, const Affine& world, Tint tint) { add_piece(placed, piece, world, tint); });
    }
}

void DrawList::add_piece(const Placed& placed, const Piece& piece, const Affine& world, Tint tint) {
    const ObjectMaterial& material = *piece.draw->material;
    const glm::vec3 origin = world[3] - eye_->position;
    const glm::vec3 centre =
        piece.kind == ObjectNode::Kind::Sprite ? origin : origin + turned(world, piece.bounds.centre());
    const Sighting sighting =
        sight(centre, reach_of_piece(piece, world, *eye_), piece.casts_shadow && blocks_light(material, tint));
    if (!sighting.is_seen && !sighting.casts) return;
    if (joints_.size() + piece.pose.size() > most_joints) {
        scenery_->warn(placed.handle, std::format("over {} joints are in sight, so it is not drawn", most_joints));
        return;
    }
    const bool mirrored = piece.kind == ObjectNode::Kind::Mesh && is_mirrored(world);
    const bool blended = material.blending != ObjectMaterial::Blending::Opaque || tint.a < full_tint;
    put(batch_for(piece, mirrored, blended), world, tint, sighting, placed.look.is_chosen);
    joints_.append_range(piece.pose);
}

std::uint32_t DrawList::batch_for(const Piece& piece, bool is_mirrored, bool is_blended) {
    const Key key{piece.geometry, piece.draw->material.get(), piece.draw->first, piece.draw->count, piece.order,
                  piece.kind,     piece.receives_shadow,      is_mirrored,       is_blended};
    if (key == last_key_) return last_batch_;
    const auto [known, is_new] = batch_indices_.try_emplace(key, batch_count_);
    last_key_ = key;
    last_batch_ = known->second;
    if (!is_new) return last_batch_;

    if (batch_count_++ == batches_.size()) batches_.emplace_back();
    Batch& batch = batches_[last_batch_];
    batch.piece = piece;
    batch.is_mirrored = is_mirrored;
    batch.is_blended = is_blended;
    batch.is_closed = false;
    for (auto* list : {&batch.seen, &batch.unseen, &batch.outlined}) recycle(*list);
    for (auto& list : batch.casters) recycle(list);
    return last_batch_;
}

void DrawList::finish() {
    batches_.resize(batch_count_);
    order_opaque();
    order_blended();
    share_out_casters();
}

void DrawList::order_opaque() {
    opaque_.clear();
    for (const Batch& batch : batches_) {
        if (!batch.is_blended && !batch.seen.empty()) opaque_.push_back({&batch, batch.seen});
    }
    std::ranges::stable_sort(opaque_, {}, [](const Run& run) { return run.batch->piece.order; });
}

void DrawList::order_blended() {
    std::ranges::stable_sort(layers_, {}, [](const Layer& layer) { return std::pair{layer.order, -layer.depth}; });
    std::size_t runs = 0;
    for (std::size_t at = 1; at < layers_.size(); ++at) runs += layers_[at].batch != layers_[at - 1].batch ? 1 : 0;
    if (runs > most_exact_runs) {
        const std::size_t size = layers_.size() / slabs;
        for (std::size_t first = 0; first < layers_.size(); first += size) {
            std::ranges::stable_sort(std::span{layers_}.subspan(first, std::min(size, layers_.size() - first)), {},
                                     [](const Layer& layer) { return std::pair{layer.order, layer.batch}; });
        }
    }

    recycle(layered_);
    // The runs point into it, so it must not move.
    layered_.reserve(layers_.size());
    blended_.clear();
    for (const Layer& layer : layers_) {
        const Batch& batch = batches_[layer.batch];
        const Instance& instance = layered_.emplace_back(batch.seen[layer.index]);
        if (blended_.empty() || blended_.back().batch != &batch) blended_.push_back({&batch, {&instance, 0}});
        std::span<const Instance>& run = blended_.back().instances;
        run = {run.data(), run.size() + 1};
    }
}

void DrawList::share_out_casters() {
    cascades_ = casters_.empty() || seen_ == 0 ? Cascades{} : Cascades{*eye_, *to_sun_, nearest_, deepest_};
    for (std::size_t index = 0; index < cascades_.list.size(); ++index) {
        const Cascade& cascade = cascades_.list[index];
        for (const Caster& caster : casters_) {
            if (caster.radius < cascade.texel / 2) continue;
            if (!cascade.slice.meets_swept(caster.centre, caster.radius + (4 * cascade.texel), -*to_sun_)) continue;
            Batch& batch = batches_[caster.batch];
            batch.casters[index].push_back((caster.is_seen != 0 ? batch.seen : batch.unseen)[caster.index]);
            cascades_.reach(glm::dot(caster.centre, *to_sun_) + caster.radius);
        }
    }
}

} // namespace troupe::rendering
