#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/log.hpp"

#include <array>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

namespace troupe::player {

/// Shows a run's log to a person, one write a frame. A terminal is far slower than a crowd that prints, so each level
/// may show `burst` lines at once and `lines_a_frame` from then on; no level can crowd out another.
class Console {
public:
    static constexpr std::uint64_t burst = 10'000;
    static constexpr std::uint64_t lines_a_frame = 20;
    static constexpr std::size_t max_line_bytes = 16U << 10U;

    explicit Console(std::ostream& stream) : stream_(&stream) { allowances_.fill(burst); }

    void show(const LogLine& line, std::uint64_t frame);
    void show(const Diagnostic& problem, std::string_view entity, std::uint64_t count);
    /// About the run itself, and so no part of its log.
    void note(std::string_view text);
    /// Writes what is held, and how much was left out. Call it after each frame.
    void flush();

private:
    bool admit(LogLevel level);

    std::ostream* stream_;
    std::string held_;
    /// By level.
    std::array<std::uint64_t, 4> allowances_{};
    std::uint64_t left_out_ = 0;
};

} // namespace troupe::player
