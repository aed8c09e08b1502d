#include "troupe/editor/terminal/screen/sequence_filter.hpp"

#include "troupe/base/text.hpp"
#include "troupe/editor/terminal/screen/control_sequence.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <bit>
#include <format>
#include <utility>

namespace troupe::editor::terminal {
namespace {

constexpr char escape_byte = '\x1b';
constexpr std::string_view replacement_character = "\uFFFD";
constexpr std::size_t most_sequence_bytes = 512;
constexpr std::size_t most_marks = 8;
/// Wider than any screen, and few enough that a read full of repeats takes no more than a frame.
constexpr int most_repeats = 500;

bool is_printable(char byte) {
    return byte >= ' ' && byte <= '~';
}

} // namespace

void SequenceFilter::feed(std::string_view bytes, Sink sink) {
    for (const char byte : bytes) {
        if (!partial_.empty() && !is_utf8_continuation(byte)) take_character();
        if (byte == escape_byte) {
            // In a string it starts the terminator, whose backslash then makes a sequence that does nothing.
            if (state_ == State::String) end_string("\x1b\\", sink);
            flush(sink);
            sequence_.clear();
            state_ = State::Escape;
        } else if (byte == '\x18' || byte == '\x1a') {
            // CAN and SUB call a sequence off.
            state_ = State::Text;
        } else if (state_ == State::String) {
            byte == '\a' ? end_string("\a", sink) : collect(byte);
        } else if (state_ == State::Text || !is_printable(byte)) {
            if (static_cast<unsigned char>(byte) >= 0x80) state_ = State::Text;
            take_text(byte);
        } else {
            flush(sink);
            state_ == State::Escape ? take_escape(byte, sink) : take_control(byte, sink);
        }
    }
    flush(sink);
}

void SequenceFilter::flush(Sink sink) {
    if (!text_.empty()) sink(text_);
    text_.clear();
}

void SequenceFilter::collect(char byte) {
    if (sequence_.size() < most_sequence_bytes && static_cast<unsigned char>(byte) >= ' ') sequence_ += byte;
}

void SequenceFilter::take_text(char byte) {
    if (static_cast<unsigned char>(byte) >= 0x80) {
        partial_ += byte;
        if (std::ssize(partial_) >= std::countl_one(static_cast<unsigned char>(partial_.front()))) take_character();
        return;
    }
    text_ += byte;
    if (!is_printable(byte)) return;
    last_character_ = byte;
    marks_ = 0;
}

void SequenceFilter::take_character() {
    std::string character = std::exchange(partial_, {});
    if (find_invalid_utf8(character)) character = replacement_character;
    std::size_t offset = 0;
    const char32_t code = decode_utf8(character, offset);
    if (code < 0xA0) return;
    if (utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)) > 0) {
        last_character_ = character;
        marks_ = 0;
    } else if (++marks_ > most_marks) {
        return;
    }
    text_ += character;
}

void SequenceFilter::take_escape(char byte, Sink sink) {
    const bool is_first = sequence_.empty();
    collect(byte);
    if (is_first && byte == '[') {
        state_ = State::Control;
    } else if (is_first && std::string_view{"]PX^_"}.contains(byte)) {
        state_ = State::String;
    } else if (byte >= '0') {
        state_ = State::Text;
        // Of the longer ones only the choice of a character set is of use; the others make double-size lines and such.
        const bool picks_set = sequence_.size() == 2 && std::string_view{"()*+"}.contains(sequence_.front());
        if (picks_set || (is_first && byte != '\\')) sink(escape_byte + sequence_);
    }
}

void SequenceFilter::take_control(char byte, Sink sink) {
    collect(byte);
    if (byte < '@') return;
    state_ = State::Text;
    const std::optional<ControlSequence> control = ControlSequence::parse(std::string_view{sequence_}.substr(1));
    if (!control) return;
    if (control->is("b")) {
        for (int count = std::clamp(control->number(0), 1, most_repeats); count > 0; --count) text_ += last_character_;
    } else {
        spell_for_libvterm(*control, sink);
    }
}

void SequenceFilter::end_string(std::string_view terminator, Sink sink) {
    state_ = State::Text;
    // A short number and a semicolon start an operating system command; the other asks for a setting.
    const std::size_t after_number = sequence_.find_first_not_of("0123456789", 1);
    const bool is_command = sequence_.starts_with(']') && after_number <= 4 && sequence_[after_number] == ';';
    if (is_command || sequence_.starts_with("P$q")) sink(std::format("\x1b{}{}", sequence_, terminator));
}

} // namespace troupe::editor::terminal
