#include "troupe/animation/playback.hpp"

#include "troupe/world/app.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe::animation {
namespace {

/// However fast a clip loops, one frame passes each of its markers no more often than this, and once more.
constexpr double most_laps = 16;

} // namespace

bool Playback::is_finished(double rate) const {
    if (clip == nullptr) return true;
    return !loop && !is_fresh && (speed * rate < 0 ? time <= 0 : time >= clip->length);
}

void Playback::rewind(double rate) {
    time = speed * rate < 0 ? length() : 0;
    played = 0;
    is_fresh = true;
}

void Playback::seek(double seconds) {
    const double end = length();
    if (loop && end > 0 && (seconds < 0 || seconds > end)) seconds = std::fmod(std::fmod(seconds, end) + end, end);
    time = std::clamp(seconds, 0.0, end);
    is_fresh = true;
}

bool Playback::advance(double dt, double rate, MarkerSink pass) {
    const double step = std::min(std::abs(dt * speed * rate), 1e30);
    if (!(step > 0) || is_finished(rate)) return false;
    const bool was_fresh = std::exchange(is_fresh, false);
    played += step;

    // Places count from the end at which a lap begins, so that one rule serves both directions.
    const bool is_reversed = speed * rate < 0;
    const double end = clip->length;
    const auto mirrored = [&](double place) { return is_reversed ? end - place : place; };
    const auto pass_between = [&](double after, double until) {
        const std::vector<Animator::Marker>& markers = clip->markers;
        for (std::size_t index = 0; index < markers.size(); ++index) {
            const Animator::Marker& marker = markers[is_reversed ? markers.size() - 1 - index : index];
            const double place = mirrored(marker.time);
            if (place > after + Time::slack && place <= until + Time::slack) pass(marker.name);
        }
    };

    const double from = mirrored(time);
    double to = from + step;
    pass_between(was_fresh ? from - (2 * Time::slack) : from, to);
    if (to + Time::slack >= end) {
        if (loop && end > Time::slack) {
            const double rest = std::fmod(to + Time::slack, end);
            const auto laps = static_cast<int>(std::min(std::round((to - rest) / end), most_laps));
            to = std::max(rest - Time::slack, 0.0);
            for (int lap = 1; lap <= laps; ++lap) pass_between(-1, lap == laps ? to : end);
        } else {
            to = end;
        }
    }
    time = mirrored(to);
    return true;
}

void Playback::sample(Pose& pose) const {
    if (clip != nullptr) clip->sample(time, pose);
}

} // namespace troupe::animation
