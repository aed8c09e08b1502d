#include "troupe/editor/console/log_text.hpp"

#include "troupe/base/text.hpp"
#include "troupe/player/counts.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <format>

namespace troupe::editor {
namespace {

constexpr std::size_t tab_columns = 8;

std::size_t columns_of_code(char32_t code, std::size_t column) {
    if (code == '\t') return tab_columns - (column % tab_columns);
    return static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)));
}

/// Takes one line's worth from the front of `text`, with the newline that ends it.
std::string take_wrapped_line(std::string_view& text, std::size_t width) {
    std::string line;
    std::size_t column = 0;
    std::size_t taken = 0;
    std::size_t taken_to_space = 0;
    std::size_t size_to_space = 0;
    while (taken < text.size()) {
        std::size_t next = taken;
        const char32_t code = decode_utf8(text, next);
        if (code == '\n') {
            taken = next;
            break;
        }
        const std::size_t columns = columns_of_code(code, column);
        if (column + columns > width && column > 0) {
            if (taken_to_space == 0) break;
            line.resize(size_to_space);
            taken = taken_to_space;
            break;
        }
        code == '\t' ? line.append(columns, ' ') : line.append(text.substr(taken, next - taken));
        column += columns;
        taken = next;
        // An earlier space would leave the line half empty.
        if (code == ' ' && column > width / 2) {
            taken_to_space = taken;
            size_to_space = line.size();
        }
    }
    text.remove_prefix(taken);
    return line;
}

} // namespace

std::string readable_text(std::string_view bytes, std::uint64_t lost_bytes) {
    const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~'; };
    if (lost_bytes == 0 && bytes.size() <= most_log_bytes && std::ranges::all_of(bytes, is_plain)) {
        return std::string{bytes};
    }
    std::string text;
    std::size_t offset = 0;
    while (offset < std::min(bytes.size(), most_log_bytes)) {
        const char32_t code = decode_utf8(bytes, offset);
        if (code == '\r' && bytes.substr(offset).starts_with('\n')) continue;
        if ((code < ' ' && code != '\n' && code != '\t') || code == 0x7F) {
            // Not `std::format`, which takes a whole frame over a line of NULs.
            constexpr std::string_view digits = "0123456789abcdef";
            text += {'\\', 'x', digits[code / 16], digits[code % 16]};
        } else {
            append_utf8(text, code);
        }
    }
    lost_bytes += bytes.size() - offset;
    if (lost_bytes > 0) text += std::format("… ({})", player::counted(lost_bytes, "more byte"));
    return text;
}

std::vector<std::string> wrap_text(std::string_view text, WrapWidths widths, std::size_t most_lines) {
    std::vector<std::string> lines{take_wrapped_line(text, widths.first)};
    while (!text.empty() && lines.size() < most_lines) lines.push_back(take_wrapped_line(text, widths.rest));
    if (!text.empty()) lines.back() += "…";
    return lines;
}

std::string short_count(std::uint64_t count) {
    if (count < 10'000) return player::with_commas(count);
    if (count < 1'000'000) return std::format("{}k", count / 1'000);
    return std::format("{}.{}M", count / 1'000'000, count / 100'000 % 10);
}

} // namespace troupe::editor
