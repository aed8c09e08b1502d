#pragma once

#include "troupe/base/function_ref.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::editor {

/// Turns what a program prints into lines, however it is cut up. Escape sequences are left out, and a carriage return
/// starts the line again, so that a progress bar leaves its last state. It holds no more than `most_log_bytes` or so.
class LineSplitter {
public:
    /// `lost_bytes` is how many more the line had than `text`, which may not be UTF-8.
    using Sink = FunctionRef<void(std::string_view text, std::uint64_t lost_bytes)>;

    void feed(std::string_view bytes, Sink sink);
    /// Gives the last line, if no newline ended it.
    void finish(Sink sink);
    [[nodiscard]] std::string_view unfinished() const { return line_; }

private:
    /// Where it is in an escape sequence. A `String` is a title, a link or the like.
    enum class State : std::uint8_t { Text, Escape, Intermediate, Parameters, String };

    [[nodiscard]] State after_escaped(char byte) const;
    void put(std::string_view text);
    void erase_character();
    void end_line(Sink sink);

    std::string line_;
    std::uint64_t lost_bytes_ = 0;
    State state_ = State::Text;
    bool has_returned_ = false;
};

} // namespace troupe::editor
