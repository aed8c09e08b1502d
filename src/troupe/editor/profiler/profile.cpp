#include "troupe/editor/profiler/profile.hpp"

#include "troupe/script/script_host.hpp"

#include <algorithm>
#include <charconv>
#include <string_view>
#include <utility>

namespace troupe::editor {
namespace {

constexpr double time_between_samples = 250;
constexpr std::size_t samples_averaged = 4;

/// The reason starts "line 4: " or "line 4 of scripts/util.rhai: " where a line is to blame, and "node `id`: " in a
/// graph.
void find_culprit(Profile::ScriptRow& script) {
    constexpr std::string_view line_word = "line ";
    constexpr std::string_view file_word = " of ";
    constexpr std::string_view node_word = "node `";
    script.file = script.source;
    std::string_view reason = script.why_not;
    if (reason.starts_with(node_word)) script.node = reason.substr(0, reason.find("`: ")).substr(node_word.size());
    if (!reason.starts_with(line_word)) return;
    const char* end = std::from_chars(reason.data() + line_word.size(), reason.data() + reason.size(), script.line).ptr;
    reason.remove_prefix(static_cast<std::size_t>(end - reason.data()));
    if (!reason.starts_with(file_word)) return;
    reason.remove_prefix(file_word.size());
    script.file = reason.substr(0, reason.find(": "));
}

} // namespace

void Profile::add(std::uint64_t number, Frame frame) {
    frames_.push_back(frame);
    if (frames_.size() > frames_kept) frames_.pop_front();
    frame_count_ = number;
    time_unsampled_ += frame.whole;
}

bool Profile::is_sample_due() const {
    return samples_.size() == 1 || time_unsampled_ >= time_between_samples;
}

void Profile::sample(std::span<const ScriptStats> stats) {
    if (samples_.size() > samples_averaged) samples_.pop_front();
    const Sample& oldest = samples_.front();
    const auto frames = static_cast<double>(std::max<std::uint64_t>(frame_count_ - oldest.frame_count, 1));
    Sample now{.frame_count = frame_count_};
    double total = 0;
    scripts_.clear();
    for (const ScriptStats& script : stats) {
        now.seconds[script.source] += script.seconds;
        const auto before = oldest.seconds.find(script.source);
        const double seconds = script.seconds - (before != oldest.seconds.end() ? before->second : 0);
        scripts_.push_back({.source = script.source,
                            .instances = script.instances,
                            .time = std::max(seconds, 0.0) * 1000 / frames,
                            .why_not = script.why_not});
        find_culprit(scripts_.back());
        total += scripts_.back().time;
    }
    for (ScriptRow& script : scripts_) script.share = total > 0 ? script.time / total : 0;
    samples_.push_back(std::move(now));
    time_unsampled_ = 0;
}

Profile::Spread Profile::spread_of(double Frame::* time) const {
    if (frames_.empty()) return {};
    std::vector<double> times;
    times.reserve(frames_.size());
    for (const Frame& frame : frames_) times.push_back(frame.*time);
    std::ranges::sort(times);
    // By nearest rank, so that each is the time of a real frame.
    const auto at = [&](std::size_t percent) { return times[(((times.size() * percent) + 99) / 100) - 1]; };
    return {at(50), at(99)};
}

} // namespace troupe::editor
