#pragma once

#include "troupe/base/function_ref.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::editor::terminal {

/// Stands between a program and libvterm 0.3.3, whose parser trusts its input and so cannot do this job itself. It
/// - writes past an array on a sequence with more than 16 numbers;
/// - loops for ever on a "repeat" with nothing before it, and ends any other at the right edge;
/// - moves the cursor to column -1 on a C1 code in UTF-8;
/// - garbles a character that a read cuts in two;
/// - keeps every combining mark of a cell, and goes through them all for each new one.
///
/// What comes out is whole characters of valid UTF-8, and whole sequences that it can take.
class SequenceFilter {
public:
    using Sink = FunctionRef<void(std::string_view)>;

    /// `sink` gets each escape sequence by itself, and the text between them in runs.
    void feed(std::string_view bytes, Sink sink);

private:
    enum class State : std::uint8_t { Text, Escape, Control, String };

    void take_text(char byte);
    void take_character();
    void take_escape(char byte, Sink sink);
    void take_control(char byte, Sink sink);
    void end_string(std::string_view terminator, Sink sink);
    void collect(char byte);
    void flush(Sink sink);

    State state_ = State::Text;
    std::string text_;
    /// All after its ESC.
    std::string sequence_;
    /// The first bytes of a character.
    std::string partial_;
    std::string last_character_;
    /// Since the last character that has a width.
    std::size_t marks_ = 0;
};

} // namespace troupe::editor::terminal
