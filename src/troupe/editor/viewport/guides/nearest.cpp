#include "troupe/editor/viewport/guides/nearest.hpp"

#include "troupe/editor/viewport/geometry.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>

namespace troupe::editor::viewport {
namespace {

constexpr std::size_t most_ranked_in_a_frame = 4'096;
/// Something out of sight counts as this many times farther, rather than not at all, since it may be large.
constexpr float unseen_penalty = 4;

} // namespace

std::span<const Entity> Nearest::update(const Scene& scene, const Picture& picture, Vec3 focus) {
    if (unseen_.empty()) {
        unseen_ = scene.entities_with(component_);
        ranked_.clear();
        if (unseen_.size() <= most_) return chosen_ = std::exchange(unseen_, {});
    }
    for (std::size_t count = 0; count < most_ranked_in_a_frame && !unseen_.empty(); ++count) {
        const Entity entity = unseen_.back();
        unseen_.pop_back();
        const std::optional<Pose> pose = pose_of(scene, entity);
        if (!pose) continue;
        const std::optional<ImVec2> place = picture.project(pose->position);
        const float penalty = place && picture.contains(*place) ? 1 : unseen_penalty;
        ranked_.emplace_back(length(pose->position - focus) * penalty, entity);
    }
    if (ranked_.size() > most_) {
        std::ranges::nth_element(ranked_, ranked_.begin() + static_cast<std::ptrdiff_t>(most_));
        ranked_.resize(most_);
    }
    if (unseen_.empty()) {
        chosen_.clear();
        for (const auto& [rank, entity] : ranked_) chosen_.push_back(entity);
    }
    return chosen_;
}

} // namespace troupe::editor::viewport
