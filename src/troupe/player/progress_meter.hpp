#pragma once

#include "troupe/world/progress.hpp"

#include <chrono>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <thread>

namespace troupe::player {

/// Tells a person of loading and baking that take long, and says nothing of what is quick. It is no part of the log.
class ProgressMeter {
public:
    using Clock = std::chrono::steady_clock;
    /// `fraction` is absent where the whole is not known.
    using Show = std::function<void(std::string_view text, std::optional<float> fraction)>;

    enum class Style : std::uint8_t {
        Silent,
        /// Now and then a line, for a file or a pipe.
        Lines,
        /// One line that is rewritten, and at the end erased.
        Terminal,
    };
    /// Only the process's own standard error has a person waiting at its end.
    [[nodiscard]] static Style style_for(const std::ostream& stream);

    ProgressMeter(std::ostream& stream, Style style) : stream_(&stream), style_(style) {}
    ~ProgressMeter() { erase_line(); }
    ProgressMeter(const ProgressMeter&) = delete;
    ProgressMeter& operator=(const ProgressMeter&) = delete;

    /// Takes the steps of `app`, for as long as both last. Those on other threads than the meter's own are ignored.
    void follow(App& app);
    /// For a window.
    void also_show(Show show) { show_ = std::move(show); }

    void take(const ProgressStep& step, Clock::time_point now);
    /// Call it after loading and after each frame, before anything else writes to the stream.
    void rest();

private:
    /// Work with no quick frame in it.
    struct Stretch {
        Clock::time_point next_show;
        Clock::time_point next_line;
        std::uint64_t assets = 0;
        std::uint64_t tiles = 0;
    };

    [[nodiscard]] std::string describe(const ProgressStep& step, const Stretch& stretch) const;
    void show(std::string_view text, std::optional<float> fraction);
    void erase_line();

    std::ostream* stream_;
    Style style_;
    Show show_;
    std::thread::id thread_ = std::this_thread::get_id();
    bool has_line_ = false;

    std::optional<Stretch> stretch_;
    /// Of the first and the last step since `rest`.
    std::optional<Clock::time_point> first_step_;
    Clock::time_point last_step_;

    std::string scene_;
    std::uint64_t entities_made_ = 0;
    std::uint64_t entities_due_ = 0;
};

} // namespace troupe::player
