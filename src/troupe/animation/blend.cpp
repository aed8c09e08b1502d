#include "troupe/animation/blend.hpp"

#include "troupe/animation/slerp.hpp"

namespace troupe::animation {
namespace {

/// `result` may be `from`.
void mix(const Channel& channel, const double* from, const double* to, double share, double* result) {
    if (!is_keyed(*from)) from = to;
    if (!is_keyed(*to)) to = from;
    switch (channel.kind) {
    case Channel::Kind::Number: *result = (*from * (1 - share)) + (*to * share); break;
    case Channel::Kind::Rotation: put_rotation(slerp(rotation_at(from), rotation_at(to), share), result); break;
    case Channel::Kind::Constant: *result = share < 0.5 ? *from : *to; break;
    }
}

void add(const Channel& channel, const double* base, const double* reference, const double* sample, double weight,
         double* result) {
    if (channel.kind == Channel::Kind::Number) {
        *result = *base + ((*sample - *reference) * weight);
        return;
    }
    const Quat turn = conjugate(rotation_at(reference)) * rotation_at(sample);
    put_rotation(unit_length(rotation_at(base) * slerp({}, turn, weight)), result);
}

} // namespace

void crossfade(const ClipSet& set, Puppet& puppet, Pose& pose, const Pose& next, double share) {
    for (std::size_t target = 0; target < set.targets.size(); ++target) {
        for (const Channel& channel : set.targets[target].channels) {
            double* from = &pose[channel.place];
            const double* to = &next[channel.place];
            if (!is_keyed(*from) && !is_keyed(*to)) continue;
            mix(channel, is_keyed(*from) ? from : puppet.rest(target, channel),
                is_keyed(*to) ? to : puppet.rest(target, channel), share, from);
        }
    }
}

void apply_layer(const ClipSet& set, Puppet& puppet, Pose& pose, const Machine::Layer& layer, const Pose& sample,
                 double weight) {
    for (const std::size_t target : layer.targets) {
        for (const Channel& channel : set.targets[target].channels) {
            double* result = &pose[channel.place];
            const double* over = &sample[channel.place];
            if (!is_keyed(*over)) continue;
            const double* base = is_keyed(*result) ? result : puppet.rest(target, channel);
            if (layer.reference && channel.kind != Channel::Kind::Constant && is_keyed(*base)) {
                add(channel, base, &(*layer.reference)[channel.place], over, weight, result);
            } else {
                mix(channel, base, over, weight, result);
            }
        }
    }
}

} // namespace troupe::animation
