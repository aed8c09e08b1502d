#pragma once

// Poses into one another. Where one of two lacks a channel, the puppet's resting value stands in.

#include "troupe/animation/clip_set.hpp"
#include "troupe/animation/machine.hpp"
#include "troupe/animation/puppet.hpp"

namespace troupe::animation {

/// Takes `pose` the part `share` of the way to `next`.
void crossfade(const ClipSet& set, Puppet& puppet, Pose& pose, const Pose& next, double share);

/// Changes only the channels that the layer's `sample` keys.
void apply_layer(const ClipSet& set, Puppet& puppet, Pose& pose, const Machine::Layer& layer, const Pose& sample,
                 double weight);

} // namespace troupe::animation
