#pragma once

#include "troupe/assets/model_data.hpp"
#include "troupe/base/rotation.hpp"

#include <assimp/anim.h>

namespace troupe::importers {

inline Vec3 plain(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

inline Quat plain(const aiQuaternion& q) {
    return unit_length({q.x, q.y, q.z, q.w});
}

/// The curves of a channel, for a node whose own transform is `at_rest`. A spline becomes many straight pieces.
[[nodiscard]] ModelTrack convert_track(const aiNodeAnim& channel, double ticks_a_second, const Transform& at_rest);

} // namespace troupe::importers
