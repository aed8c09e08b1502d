#pragma once

#include "troupe/base/descriptor.hpp"

#include <chrono>
#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include <poll.h>

namespace troupe::control {

using Clock = std::chrono::steady_clock;

/// Descriptors to wait on.
using Interests = std::vector<pollfd>;

/// True if something happened to one of them within that time.
bool wait_for(Interests interests, std::chrono::milliseconds patience);

/// Lines of text in both directions, over a socket or a pair of pipes. Nothing here waits.
class Channel {
public:
    struct Line {
        std::string text;
        /// Its text was thrown away.
        bool is_too_long = false;
    };

    /// With no `output`, `input` serves for both.
    Channel(Descriptor input, Descriptor output, std::size_t max_line_bytes);

    /// Writes what the other side will take, and reads on unless a line is waiting.
    void exchange();
    /// Adds what `exchange` is waiting for.
    void watch(Interests& interests) const;

    /// Blank lines are passed over. The last needs no line break.
    [[nodiscard]] bool has_line() const { return !lines_.empty(); }
    [[nodiscard]] Line take_line();
    void send_line(std::string_view text);

    [[nodiscard]] std::size_t max_line_bytes() const { return max_line_bytes_; }
    [[nodiscard]] std::size_t unsent_bytes() const { return outgoing_.size() - sent_; }
    /// No further line will come. The other side may still be reading.
    [[nodiscard]] bool has_ended() const { return has_read_all_ && lines_.empty(); }
    /// Nobody reads any more, and what is sent is dropped.
    [[nodiscard]] bool is_gone() const { return is_gone_; }

private:
    [[nodiscard]] int output() const { return (output_ ? output_ : input_).get(); }
    [[nodiscard]] bool wants_input() const { return !has_read_all_ && lines_.empty(); }
    void flush();
    void receive();
    void add_to_line(std::string_view text);
    void end_line();

    Descriptor input_;
    Descriptor output_;
    std::size_t max_line_bytes_;
    std::deque<Line> lines_;
    std::string partial_;
    bool is_skipping_ = false;
    bool has_read_all_ = false;
    std::string outgoing_;
    std::size_t sent_ = 0;
    bool is_gone_ = false;
};

} // namespace troupe::control
