#pragma once

#include "troupe/animation/clip_set.hpp"
#include "troupe/base/function_ref.hpp"

#include <string>

namespace troupe::animation {

using MarkerSink = FunctionRef<void(const std::string& name)>;

/// A place in a clip, and how it moves. `rate` is what its own speed is multiplied by.
struct Playback {
    /// Null plays nothing.
    const Clip* clip = nullptr;
    bool loop = true;
    double speed = 1;
    double time = 0;
    /// The seconds of the clip that it has gone through, in either direction.
    double played = 0;
    /// It has not moved since it started or was sought, so a marker at `time` is still to be passed.
    bool is_fresh = true;

    [[nodiscard]] double length() const { return clip != nullptr ? clip->length : 0; }
    /// Whether it can go no further in the direction in which it is going.
    [[nodiscard]] bool is_finished(double rate) const;

    /// Goes to where it starts, which is the end if it runs backwards.
    void rewind(double rate);
    void seek(double seconds);
    /// Gives each marker that it passes. Returns whether it moved, or was fresh.
    bool advance(double dt, double rate, MarkerSink pass);
    void sample(Pose& pose) const;
};

} // namespace troupe::animation
