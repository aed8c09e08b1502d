#include "troupe/animation/puppet.hpp"

#include "troupe/animation/fields.hpp"
#include "troupe/animation/names.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <tuple>
#include <utility>

namespace troupe::animation {
namespace {

std::string missing_target(const Scene& scene, Entity entity, const ClipSet& set, const std::string& name) {
    Names known = set.model ? names_of(set.model->nodes) : Names{};
    for (const Entity below : scene.subtree_of(entity)) {
        if (below != entity) known.push_back(scene.name_of(below));
    }
    return "a clip's target: " + unknown("descendant", name, known);
}

/// No scale of the entity's could grow a root that rests at 0, so on an axis that `pose` keys it rests at 1 instead.
Transform rest_of_root(Transform root, const Target& target, const Pose& pose) {
    const std::array axes{&root.scale.x, &root.scale.y, &root.scale.z};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        // After three of translation and one of rotation.
        constexpr std::size_t first_scale = 4;
        if (*axes[axis] == 0 && is_keyed(pose[target.channels[first_scale + axis].place])) *axes[axis] = 1;
    }
    return root;
}

} // namespace

Puppet::Puppet(Scene& scene, Entity entity, const ClipSet& set)
    : scene_(&scene), entity_(entity), set_(&set), entities_(set.targets.size()), is_missed_(set.targets.size()),
      rest_(set.pose_size, unkeyed), shown_(set.pose_size, unkeyed) {
    if (!set.model) return;
    nodes_.reserve(set.model->nodes.size());
    for (const ModelNode& node : set.model->nodes) nodes_.push_back(node.transform);
}

bool Puppet::is_bound(const Target& target, Entity entity) const {
    if (!entity || scene_->name_of(entity) != *target.name) return false;
    while (entity && entity != entity_) entity = scene_->parent_of(entity);
    return entity == entity_;
}

void Puppet::find_targets() {
    for (std::size_t index = 0; index < entities_.size(); ++index) {
        const Target& target = set_->targets[index];
        if (!target.name) {
            entities_[index] = entity_;
            continue;
        }
        if (target.name->empty() || is_bound(target, entities_[index])) continue;
        const Entity found = scene_->find_under(entity_, *target.name);
        if (std::exchange(entities_[index], found) == found) continue;
        for (const Channel& channel : target.channels) shown_[channel.place] = unkeyed;
        if (target.node) nodes_[*target.node] = set_->model->nodes[*target.node].transform;
    }
}

void Puppet::read(std::size_t index, const Channel& channel, double* numbers) {
    const Target& target = set_->targets[index];
    const auto look = [&](const void* component) {
        if (channel.kind != Channel::Kind::Constant)
            return read_numbers(*target.component, component, channel, numbers);
        if (auto value = target.component->get(component, channel.path)) {
            resting_constants_[channel.place] = std::move(*value);
            *numbers = resting_constant;
        }
    };
    *numbers = unkeyed;
    if (!scene_->read(entities_[index], target.component->id, look) && target.node) {
        look(&set_->model->nodes[*target.node].transform);
    }
}

const double* Puppet::rest(std::size_t target, const Channel& channel) {
    if (!is_keyed(shown_[channel.place])) read(target, channel, &rest_[channel.place]);
    return &rest_[channel.place];
}

void Puppet::write(const Target& target, void* component, const Pose& pose, Warn warn) const {
    for (const Channel& channel : target.channels) {
        const bool is_released = !is_keyed(pose[channel.place]);
        if (is_released && !(is_keyed(shown_[channel.place]) && is_keyed(rest_[channel.place]))) continue;
        const double* numbers = &(is_released ? rest_ : pose)[channel.place];
        const auto constant = [&]() -> const ron::Value& {
            if (*numbers == resting_constant) return resting_constants_.at(channel.place);
            return set_->constants[static_cast<std::size_t>(*numbers)];
        };
        const auto done = channel.kind == Channel::Kind::Constant
                              ? write_constant(*target.component, component, channel, constant())
                              : write_numbers(*target.component, component, channel, numbers);
        if (!done) warn(std::format("cannot animate `{}.{}`: {}", target.component->name, channel.path, done.error()));
    }
}

void Puppet::show_target(std::size_t index, const Pose& pose, Warn warn) {
    const Target& target = set_->targets[index];
    const Entity entity = entities_[index];
    if (target.node && !entity && *target.node == 0 && set_->is_rigid) {
        Transform node = set_->model->nodes.front().transform;
        nodes_.front() = rest_of_root(node, target, pose);
        write(target, &node, pose, warn);
        const Transform moved = root_.follow(scene_->transform(entity_).value_or(Transform{}), nodes_.front(), node);
        if (!is_finite(moved)) return warn("cannot follow the model's root: the transform would not be finite");
        scene_->set_transform(entity_, moved);
        return;
    }
    if (target.node) write(target, &nodes_[*target.node], pose, warn);
    if (!entity) {
        if (!target.node && !set_->has_broken_model && std::exchange(is_missed_[index], 1) == 0)
            warn(missing_target(*scene_, entity_, *set_, *target.name));
    } else if (!scene_->patch(entity, target.component->id, [&](void* value) { write(target, value, pose, warn); })) {
        if (std::exchange(is_missed_[index], 1) != 0) return;
        const std::string owner = target.name ? std::format("`{}`", *target.name) : "it";
        warn(std::format("a clip keys `{}`, which {} does not have", target.component->name, owner));
    }
}

void Puppet::show(const Pose& pose, Warn warn) {
    for (std::size_t index = 0; index < entities_.size(); ++index) {
        const std::vector<Channel>& channels = set_->targets[index].channels;
        bool is_wanted = false;
        for (const Channel& channel : channels) {
            if (is_keyed(pose[channel.place])) std::ignore = rest(index, channel);
            is_wanted |= is_keyed(pose[channel.place]) || is_keyed(shown_[channel.place]);
        }
        if (is_wanted) show_target(index, pose, warn);
    }
    shown_ = pose;
}

void Puppet::keep_held(Pose& pose) const {
    for (std::size_t place = 0; place < pose.size(); ++place) {
        if (!is_keyed(shown_[place])) pose[place] = unkeyed;
    }
}

void Puppet::accept_edits(Pose& still) {
    for (std::size_t index = 0; index < entities_.size(); ++index) {
        if (!entities_[index]) continue;
        for (const Channel& channel : set_->targets[index].channels) {
            if (!is_keyed(shown_[channel.place]) || channel.kind == Channel::Kind::Constant) continue;
            std::array<double, 4> now{};
            read(index, channel, now.data());
            const bool is_whole = channel.type != nullptr &&
                                  (channel.type->kind == TypeKind::Signed || channel.type->kind == TypeKind::Unsigned);
            bool is_edited = false;
            for (std::size_t part = 0; part < channel.width(); ++part) {
                // Writing it rounded it.
                const double shown = shown_[channel.place + part];
                is_edited |= std::abs(now[part] - shown) > (is_whole ? 0.5 : 1e-6 * std::max(std::abs(shown), 1.0));
            }
            if (!is_edited) continue;
            std::copy_n(now.data(), channel.width(), &rest_[channel.place]);
            if (!still.empty()) std::copy_n(now.data(), channel.width(), &still[channel.place]);
        }
    }
}

} // namespace troupe::animation
