#pragma once

#include "troupe/base/diagnostic.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::player {

/// A line for the window about the latest errors, since whoever plays is not watching the terminal.
class ErrorNotice {
public:
    static constexpr double seconds_shown = 8;

    /// Those that come in one frame make one notice, which shows the first.
    void add(const Diagnostic& error, std::uint64_t count);
    /// Call it after each frame, with the real time that has passed. Empty when there is nothing to show.
    [[nodiscard]] std::string_view advance(double seconds);

private:
    std::string first_;
    /// In this frame.
    std::uint64_t count_ = 0;
    std::string text_;
    double seconds_left_ = 0;
};

} // namespace troupe::player
