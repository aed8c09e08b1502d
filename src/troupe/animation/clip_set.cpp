#include "troupe/animation/clip_set.hpp"

#include "troupe/animation/slerp.hpp"
#include "troupe/script/rotations.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>

namespace troupe::animation {

void Curve::sample(double time, Pose& pose) const {
    // With the clock's slack, so that a step at half a second is taken in the thirtieth frame.
    const auto reached = static_cast<std::size_t>(std::ranges::upper_bound(times, time + Time::slack) - times.begin());
    const std::size_t key = reached == 0 ? 0 : reached - 1;
    const double* from = &values[key * width];
    const double* to = from;
    double share = 0;
    if (reached != 0 && reached != times.size()) {
        to += width;
        const double passed = (time - times[key]) / (times[reached] - times[key]);
        share = easings[easings.size() == 1 ? 0 : key](std::max(passed, 0.0));
    }
    const auto part = [&](std::size_t index) { return from[index] + ((to[index] - from[index]) * share); };
    const auto angle = [&](std::size_t index) { return static_cast<float>(std::fmod(part(index), 720)); };

    switch (kind) {
    case Kind::Numbers:
        for (std::size_t index = 0; index < width; ++index) pose[place + index] = part(index);
        break;
    case Kind::Quaternions: put_rotation(slerp(rotation_at(from), rotation_at(to), share), &pose[place]); break;
    case Kind::Angles: put_rotation(from_euler({angle(0), angle(1), angle(2)}), &pose[place]); break;
    }
}

void Clip::sample(double time, Pose& pose) const {
    for (const Curve& curve : curves) curve.sample(time, pose);
}

bool ClipSet::is_broken(std::string_view clip) const {
    return has_broken_model || std::ranges::contains(broken, clip);
}

} // namespace troupe::animation
