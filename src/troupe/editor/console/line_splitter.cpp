#include "troupe/editor/console/line_splitter.hpp"

#include "troupe/base/text.hpp"
#include "troupe/editor/console/log_text.hpp"

#include <algorithm>
#include <utility>

namespace troupe::editor {
namespace {

constexpr char escape_byte = '\x1b';

constexpr bool moves_the_cursor(char byte) {
    return byte == '\n' || byte == '\r' || byte == '\b' || byte == '\a' || byte == escape_byte;
}

} // namespace

void LineSplitter::feed(std::string_view bytes, Sink sink) {
    while (!bytes.empty()) {
        const char byte = bytes.front();
        std::size_t taken = 1;
        // A newline ends even a sequence, so that one which is broken cannot swallow all that follows.
        if (byte == '\n') {
            end_line(sink);
        } else if (byte == escape_byte) {
            state_ = State::Escape;
        } else if (state_ != State::Text) {
            state_ = after_escaped(byte);
        } else if (byte == '\r') {
            has_returned_ = true;
        } else if (byte == '\b') {
            erase_character();
        } else if (byte != '\a') {
            taken = static_cast<std::size_t>(std::ranges::find_if(bytes, moves_the_cursor) - bytes.begin());
            put(bytes.substr(0, taken));
        }
        bytes.remove_prefix(taken);
    }
}

void LineSplitter::finish(Sink sink) {
    if (!line_.empty()) end_line(sink);
}

// The forms of ECMA-48. A string's other ending, ESC \, is an escape of its own.
LineSplitter::State LineSplitter::after_escaped(char byte) const {
    if (state_ == State::String) return byte == '\a' ? State::Text : State::String;
    if (state_ == State::Parameters) return byte >= ' ' && byte <= '?' ? State::Parameters : State::Text;
    if (state_ == State::Escape && byte == '[') return State::Parameters;
    if (state_ == State::Escape && std::string_view{"]PX^_"}.contains(byte)) return State::String;
    return byte >= ' ' && byte <= '/' ? State::Intermediate : State::Text;
}

void LineSplitter::put(std::string_view text) {
    if (std::exchange(has_returned_, false)) {
        line_.clear();
        lost_bytes_ = 0;
    }
    // A character that starts within the limit is kept whole.
    const std::size_t kept = std::min(text.size(), most_log_bytes + 3 - line_.size());
    line_.append(text.substr(0, kept));
    lost_bytes_ += text.size() - kept;
}

void LineSplitter::erase_character() {
    if (lost_bytes_ > 0) return;
    while (!line_.empty() && is_utf8_continuation(line_.back())) line_.pop_back();
    if (!line_.empty()) line_.pop_back();
}

void LineSplitter::end_line(Sink sink) {
    sink(line_, std::exchange(lost_bytes_, 0));
    line_.clear();
    state_ = State::Text;
    has_returned_ = false;
}

} // namespace troupe::editor
