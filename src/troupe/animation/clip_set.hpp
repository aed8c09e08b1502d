#pragma once

// Clips in the form in which they are played. Each value that any of them keys is a channel, and has a place in a pose.

#include "troupe/animation/animator.hpp"
#include "troupe/animation/easing.hpp"
#include "troupe/assets/model_data.hpp"
#include "troupe/reflect/type_info.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::animation {

/// The numbers of all the channels of a `ClipSet`. A channel that nothing keys starts with `unkeyed`.
using Pose = std::vector<double>;

inline constexpr double unkeyed = std::numeric_limits<double>::quiet_NaN();

[[nodiscard]] inline bool is_keyed(double value) {
    return !std::isnan(value);
}

struct Channel {
    enum class Kind : std::uint8_t {
        Number,
        /// Takes four places in a pose.
        Rotation,
        /// Does not blend. It is an index into `ClipSet::constants`, or `resting_constant`.
        Constant,
    };

    Kind kind = Kind::Number;
    std::size_t place = 0;
    /// Within the component.
    std::string path;
    /// Null inside a value that has no declared parts.
    const TypeInfo* type = nullptr;
    /// Of a float or rotation that is always at one place in the component; the rest go by their path.
    std::optional<std::size_t> offset;

    [[nodiscard]] std::size_t width() const { return kind == Kind::Rotation ? 4 : 1; }
};

/// Stands for whatever the field held before it was animated.
inline constexpr double resting_constant = -1;

/// The channels of one component of one entity or node.
struct Target {
    /// Nothing for the animator's own entity.
    std::optional<std::string> name;
    const TypeInfo* component = nullptr;
    /// Set if this is the transform of a node of the entity's model.
    std::optional<std::size_t> node;
    std::vector<Channel> channels;
};

struct Curve {
    enum class Kind : std::uint8_t {
        Numbers,
        Quaternions,
        /// Three to a key, in degrees, each of which goes its own way; they give a rotation.
        Angles,
    };

    Kind kind = Kind::Numbers;
    std::size_t place = 0;
    /// How many values each key has.
    std::size_t width = 1;
    std::vector<double> times;
    /// One for each key, or one for all.
    std::vector<Easing> easings;
    std::vector<double> values;

    void sample(double time, Pose& pose) const;
};

struct Clip {
    std::string name;
    double length = 0;
    std::vector<Curve> curves;
    /// In order of time, and none after the end.
    std::vector<Animator::Marker> markers;

    /// Leaves the channels that it does not key as they are.
    void sample(double time, Pose& pose) const;
};

/// All the clips of an animator. It never changes, and entities share it.
struct ClipSet {
    std::vector<Clip> clips;
    /// Those of the animator's clips whose files did not load, which has been logged.
    std::vector<std::string> broken;
    /// The entity's model did not load, which has been logged, and so any name may be one of its clips or nodes.
    bool has_broken_model = false;
    std::vector<Target> targets;
    std::vector<ron::Value> constants;
    std::size_t pose_size = 0;
    /// The entity's own; failing that, one of a single node that gives a clip; or null.
    std::shared_ptr<const ModelData> model;
    /// Whether the model's first node stands for the whole of it: it is the only root, and there is no skin.
    bool is_rigid = false;

    /// Whether the lack of a clip of this name has been warned of already.
    [[nodiscard]] bool is_broken(std::string_view clip) const;
};

[[nodiscard]] inline Quat rotation_at(const double* parts) {
    return {static_cast<float>(parts[0]), static_cast<float>(parts[1]), static_cast<float>(parts[2]),
            static_cast<float>(parts[3])};
}

inline void put_rotation(Quat rotation, double* parts) {
    parts[0] = rotation.x;
    parts[1] = rotation.y;
    parts[2] = rotation.z;
    parts[3] = rotation.w;
}

} // namespace troupe::animation
