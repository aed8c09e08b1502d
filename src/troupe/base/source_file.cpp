#include "troupe/base/source_file.hpp"

#include "troupe/base/text.hpp"

#include <algorithm>

namespace troupe {
namespace {

/// A minified file is one enormous line; this many bytes of it are shown on each side of the caret.
constexpr std::size_t excerpt_reach = 120;

constexpr std::size_t block_bytes = 1024;

void normalise(std::string& text) {
    // No text begins with a NUL. A WebAssembly module does, and any of its bytes may look like a line's end.
    if (text.starts_with('\0')) return;
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (!text.contains('\r')) return;
    // Otherwise a comment on the first line of such a file would silently swallow all of it.
    if (!text.contains('\n')) std::ranges::replace(text, '\r', '\n');
    std::size_t kept = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i];
    }
    text.resize(kept);
}

/// Makes text safe for a terminal, at one column for each code point.
std::string printable(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const char32_t code = decode_utf8(text, at);
        const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
        append_utf8(result, control ? U' ' : code);
    }
    return result;
}

} // namespace

SourceFile::SourceFile(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {
    normalise(text_);
    line_starts_.push_back(0);
    for (std::size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
        line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
    }
    for (std::size_t at = 0; at < text_.size(); at += block_bytes) {
        const std::size_t count = count_code_points(std::string_view{text_}.substr(at, block_bytes));
        block_counts_.push_back(block_counts_.back() + static_cast<std::uint32_t>(count));
    }
}

std::size_t SourceFile::code_points_before(std::size_t offset) const {
    const std::size_t end = std::min(offset, text_.size());
    const std::size_t block = end / block_bytes;
    return block_counts_[block] + count_code_points(text().substr(block * block_bytes, end % block_bytes));
}

std::uint32_t SourceFile::line_of(std::uint32_t offset) const {
    return static_cast<std::uint32_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

Position SourceFile::position_of(std::uint32_t offset) const {
    const std::uint32_t line = line_of(offset);
    const std::uint32_t start = line_starts_[line - 1];
    return {line, static_cast<std::uint32_t>(code_points_before(offset) - code_points_before(start) + 1)};
}

Diagnostic SourceFile::error(Span span, Phase phase, std::string code, std::string message, std::string hint) const {
    const std::size_t at = std::min<std::size_t>(span.offset, text_.size());
    const Position position = position_of(static_cast<std::uint32_t>(at));
    std::size_t start = std::max<std::size_t>(line_starts_[position.line - 1], at - std::min(at, excerpt_reach));
    while (start < at && is_utf8_continuation(text_[start])) ++start;
    std::string_view after = text().substr(at, excerpt_reach);
    after = after.substr(0, after.find('\n'));
    while (!after.empty() && is_utf8_continuation(text_[at + after.size()])) after.remove_suffix(1);

    const std::string before = printable(text().substr(start, at - start));
    const std::size_t underlined = count_code_points(after.substr(0, span.length));
    return {.phase = phase,
            .code = std::move(code),
            .message = std::move(message),
            .file = name_,
            .line = position.line,
            .column = position.column,
            .excerpt = before + printable(after),
            .caret_offset = static_cast<std::uint32_t>(count_code_points(before)),
            .caret_length = static_cast<std::uint32_t>(std::max<std::size_t>(underlined, 1)),
            .hint = std::move(hint)};
}

} // namespace troupe
