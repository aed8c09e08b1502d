#include "troupe/base/text_faults.hpp"

#include "troupe/base/text.hpp"

#include <algorithm>
#include <array>
#include <format>

namespace troupe {
namespace {

/// Code points that pass for ASCII on a screen.
struct Lookalike {
    char32_t first;
    char32_t last;
    std::string_view name;
    std::string_view advice;
};

constexpr std::string_view use_straight_quotes = "strings take straight quotes, `\"`";
constexpr std::string_view use_plain_space = "type an ordinary space in its place";
constexpr std::array lookalikes{
    Lookalike{U'\u00A0', U'\u00A0', "a no-break space", use_plain_space},
    Lookalike{U'\u202F', U'\u202F', "a no-break space", use_plain_space},
    Lookalike{U'\u2000', U'\u200A', "a typographic space", use_plain_space},
    Lookalike{U'\u3000', U'\u3000', "a full-width space", use_plain_space},
    Lookalike{U'\u200B', U'\u200D', "an invisible character", "delete it"},
    Lookalike{U'\u2060', U'\u2060', "an invisible character", "delete it"},
    Lookalike{U'\uFEFF', U'\uFEFF', "a byte order mark", "delete it: one can only start a file"},
    Lookalike{U'\u2018', U'\u201F', "a curly quote", use_straight_quotes},
    Lookalike{U'\u2010', U'\u2015', "a typographic dash", "type `-` in its place"},
    Lookalike{U'\u2212', U'\u2212', "a typographic minus", "type `-` in its place"},
};

/// With no mark it shows by its zeros, since every format here starts with ASCII.
bool is_utf16(std::string_view text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return true;
    const auto is_zero = [&](std::size_t at) { return text[at] == '\0'; };
    return text.size() >= 4 && is_zero(0) == is_zero(2) && is_zero(1) == is_zero(3) && is_zero(0) != is_zero(1);
}

std::string_view line_around(std::string_view text, std::size_t offset) {
    const std::size_t start = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
    return text.substr(start, text.find('\n', start) - start);
}

bool ends_string_with_curly_quote(std::string_view line) {
    return std::ranges::count(line, '"') % 2 == 1 && (line.contains("\u201D") || line.contains("\u201C"));
}

} // namespace

std::optional<Diagnostic> find_encoding_fault(const SourceFile& file, Phase phase) {
    if (is_utf16(file.text())) {
        Diagnostic error = file.error({}, phase, "InvalidUtf8", "this text is UTF-16, not UTF-8", "save it as UTF-8");
        error.excerpt.clear();
        return error;
    }
    return find_invalid_utf8(file.text()).transform([&](std::size_t offset) {
        return file.error({static_cast<std::uint32_t>(offset), 1}, phase, "InvalidUtf8", "this is not valid UTF-8",
                          "the file may be Latin-1 or Windows-1252; save it as UTF-8");
    });
}

Diagnostic blame_lookalike(Diagnostic error, const SourceFile& file, std::size_t offset) {
    const std::string_view text = file.text();
    if (text.empty()) return error;
    // A reader that goes by bytes may stop within a character.
    std::size_t start = std::min(offset, text.size() - 1);
    while (start > 0 && is_utf8_continuation(text[start])) --start;
    std::size_t end = start;
    const char32_t code = offset < text.size() ? decode_utf8(text, end) : U'\n';
    for (const Lookalike& lookalike : lookalikes) {
        if (code < lookalike.first || code > lookalike.last) continue;
        return file.error({static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)}, error.phase,
                          std::move(error.code),
                          std::format("{} (U+{:04X}) cannot stand here", lookalike.name, std::uint32_t{code}),
                          std::string{lookalike.advice});
    }

    // Where strings may span lines, one that is left open ends at the next quote, just before the error.
    const std::size_t closer = text.rfind('"', start);
    const std::size_t opener = closer == 0 || closer == std::string_view::npos ? start : text.rfind('"', closer - 1);
    for (const std::size_t place : {start, std::min(opener, start)}) {
        if (!ends_string_with_curly_quote(line_around(text, place))) continue;
        error.hint = std::format("a curly quote on line {} does not close a string: type `\"`",
                                 file.line_of(static_cast<std::uint32_t>(place)));
        break;
    }
    return error;
}

} // namespace troupe
