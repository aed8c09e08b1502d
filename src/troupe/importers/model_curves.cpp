#include "troupe/importers/model_curves.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace troupe::importers {
namespace {

constexpr float rounding = 1e-5F;

bool is_near(Vec3 a, Vec3 b) {
    return length(a - b) <= rounding * (1 + length(a));
}

bool is_near(Quat a, Quat b) {
    return std::abs((a * conjugate(b)).w) >= 1 - rounding;
}

aiVector3D weighted(const aiVector3D& v, float weight, const aiVector3D& sum) {
    return sum + (v * weight);
}

aiQuaternion weighted(const aiQuaternion& q, float weight, const aiQuaternion& sum) {
    return {sum.w + (q.w * weight), sum.x + (q.x * weight), sum.y + (q.y * weight), sum.z + (q.z * weight)};
}

/// assimp gives a spline as three keys for each time: the slope into it, the value, and the slope out.
template <class Key, class T>
void sample_spline(std::span<const Key> keys, double ticks_a_second, ModelCurve<T>& curve) {
    constexpr double samples_a_second = 60;
    constexpr double most_samples = 32;
    for (std::size_t at = 1; at < keys.size(); at += 3) {
        const double start = keys[at].mTime / ticks_a_second;
        curve.times.push_back(static_cast<float>(start));
        curve.values.push_back(plain(keys[at].mValue));
        if (at + 3 >= keys.size()) break;

        const double span = (keys[at + 3].mTime / ticks_a_second) - start;
        const int samples =
            span > 0 ? static_cast<int>(std::min(std::round(span * samples_a_second), most_samples)) : 0;
        for (int sample = 1; sample < samples; ++sample) {
            const double t = static_cast<double>(sample) / samples;
            const double u = 1 - t;
            const std::array hermite{u * u * (1 + (2 * t)), span * t * u * u, -span * t * t * u, t * t * (1 + (2 * u))};
            auto value = weighted(keys[at].mValue, -1, keys[at].mValue);
            for (std::size_t term = 0; term < hermite.size(); ++term) {
                value = weighted(keys[at + term].mValue, static_cast<float>(hermite[term]), value);
            }
            curve.times.push_back(static_cast<float>(start + (span * t)));
            curve.values.push_back(plain(value));
        }
    }
}

template <class Key, class T>
ModelCurve<T> convert_curve(std::span<const Key> keys, double ticks_a_second, T at_rest) {
    ModelCurve<T> curve;
    // assimp gives a value that the file does not animate one key, which would hold it against other clips and scripts.
    if (keys.empty() || (keys.size() == 1 && keys[0].mTime == 0 && is_near(plain(keys[0].mValue), at_rest)))
        return curve;
    if (keys[0].mInterpolation == aiAnimInterpolation_Cubic_Spline && keys.size() % 3 == 0) {
        sample_spline(keys, ticks_a_second, curve);
        return curve;
    }
    curve.steps = keys[0].mInterpolation == aiAnimInterpolation_Step;
    for (const Key& key : keys) {
        curve.times.push_back(static_cast<float>(key.mTime / ticks_a_second));
        curve.values.push_back(plain(key.mValue));
    }
    return curve;
}

} // namespace

ModelTrack convert_track(const aiNodeAnim& channel, double ticks_a_second, const Transform& at_rest) {
    return {.translation = convert_curve<aiVectorKey>({channel.mPositionKeys, channel.mNumPositionKeys}, ticks_a_second,
                                                      at_rest.translation),
            .rotation = convert_curve<aiQuatKey>({channel.mRotationKeys, channel.mNumRotationKeys}, ticks_a_second,
                                                 at_rest.rotation),
            .scale = convert_curve<aiVectorKey>({channel.mScalingKeys, channel.mNumScalingKeys}, ticks_a_second,
                                                at_rest.scale)};
}

} // namespace troupe::importers
