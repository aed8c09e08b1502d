#include "troupe/player/json_writer.hpp"

#include "troupe/base/text.hpp"

#include <cmath>
#include <format>
#include <ostream>
#include <utility>

namespace troupe::player {
namespace {

constexpr std::size_t buffer_bytes = 64U << 10U;

std::string float_text(std::floating_point auto value) {
    if (!std::isfinite(value)) return "null";
    std::string text = std::format("{}", value);
    // Without a point, a reader would take it for an integer, and -0 for 0.
    if (text.find_first_of(".e") == std::string::npos) text += ".0";
    return text;
}

void append_escaped(std::string& text, char32_t code) {
    switch (code) {
    case '"': text += "\\\""; return;
    case '\\': text += "\\\\"; return;
    case '\n': text += "\\n"; return;
    case '\r': text += "\\r"; return;
    case '\t': text += "\\t"; return;
    default: break;
    }
    if (code < ' ') {
        text += std::format("\\u{:04x}", static_cast<unsigned>(code));
    } else {
        append_utf8(text, code);
    }
}

} // namespace

void JsonWriter::end() {
    const Level level = levels_.back();
    levels_.pop_back();
    if (level.has_items && level.layout == Layout::LinePerItem) break_line();
    buffer_ += level.closer;
    if (!levels_.empty()) return;
    buffer_ += '\n';
    drain();
    out_->flush();
}

JsonWriter& JsonWriter::key(std::string_view name) {
    string(name);
    buffer_ += ": ";
    after_key_ = true;
    return *this;
}

void JsonWriter::string(std::string_view text) {
    literal("\"");
    for (std::size_t offset = 0; offset < text.size();) append_escaped(buffer_, decode_utf8(text, offset));
    buffer_ += '"';
}

void JsonWriter::number(float value) {
    literal(float_text(value));
}

void JsonWriter::number(double value) {
    literal(float_text(value));
}

void JsonWriter::open(char opener, char closer, Layout layout) {
    begin_item();
    buffer_ += opener;
    levels_.push_back({closer, layout});
}

void JsonWriter::begin_item() {
    if (buffer_.size() >= buffer_bytes) drain();
    if (std::exchange(after_key_, false) || levels_.empty()) return;
    Level& level = levels_.back();
    const bool follows_another = std::exchange(level.has_items, true);
    if (follows_another) buffer_ += ',';
    if (level.layout == Layout::LinePerItem) {
        break_line();
    } else if (follows_another) {
        buffer_ += ' ';
    }
}

void JsonWriter::break_line() {
    buffer_ += '\n';
    buffer_.append(2 * levels_.size(), ' ');
}

void JsonWriter::literal(std::string_view text) {
    begin_item();
    buffer_ += text;
}

void JsonWriter::drain() {
    *out_ << buffer_;
    buffer_.clear();
}

} // namespace troupe::player
