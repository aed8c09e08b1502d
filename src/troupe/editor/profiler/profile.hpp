#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace troupe {
struct ScriptStats;
} // namespace troupe

namespace troupe::editor {

/// What one Play has cost lately. Times are in milliseconds.
class Profile {
public:
    static constexpr std::size_t frames_kept = 300;

    struct Frame {
        /// From the frame before: the step, drawing, the editor and any wait for the display.
        double whole = 0;
        double step = 0;
    };

    struct Spread {
        double median = 0;
        double percentile_99 = 0;
    };

    struct ScriptRow {
        std::string source;
        std::size_t instances = 0;
        /// In a frame, over the last few samples, and summed over the threads.
        double time = 0;
        /// Of the time of all scripts, from 0 to 1.
        double share = 0;
        /// Empty if it runs in lanes.
        std::string why_not;
        /// The line or the graph's node that keeps it out, if one does; otherwise the script itself and 0.
        std::string file;
        std::uint32_t line = 0;
        std::string node;

        [[nodiscard]] bool has_culprit() const { return line != 0 || !node.empty(); }
    };

    /// `number` is the game's, from 1.
    void add(std::uint64_t number, Frame frame);
    /// Whether a quarter of a second has gone by since the last sample. Asking every frame would show in the figures.
    [[nodiscard]] bool is_sample_due() const;
    [[nodiscard]] bool has_unsampled_frames() const { return frame_count_ > samples_.back().frame_count; }
    /// The game's totals after the last frame.
    void sample(std::span<const ScriptStats> stats);

    /// Oldest first.
    [[nodiscard]] const std::deque<Frame>& frames() const { return frames_; }
    [[nodiscard]] std::uint64_t frame_count() const { return frame_count_; }
    /// Over the frames that are kept.
    [[nodiscard]] Spread spread_of(double Frame::* time) const;
    [[nodiscard]] std::span<const ScriptRow> scripts() const { return scripts_; }

private:
    struct Sample {
        std::uint64_t frame_count = 0;
        std::map<std::string, double> seconds;
    };

    std::deque<Frame> frames_;
    std::uint64_t frame_count_ = 0;
    double time_unsampled_ = 0;
    /// Oldest first. At first there is one, of the start of the game.
    std::deque<Sample> samples_{1};
    std::vector<ScriptRow> scripts_;
};

} // namespace troupe::editor
