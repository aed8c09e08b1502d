#include "troupe/base/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

namespace troupe {
namespace {

/// Comparing names is quadratic in their length, and no real name is longer than this.
constexpr std::size_t longest_name = 64;

/// The length in bytes of the code point at `offset`; negative if it is invalid.
utf8proc_ssize_t read_code(std::string_view text, std::size_t offset, utf8proc_int32_t& code) {
    return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + offset),
                            static_cast<utf8proc_ssize_t>(text.size() - offset), &code);
}

/// Edits that turn `a` into `b`, where swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    for (std::size_t j = 0; j <= b.size(); ++j) previous[j] = j;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
        }
        older.swap(previous);
        previous.swap(row);
    }
    return previous[b.size()];
}

} // namespace

std::optional<std::size_t> find_invalid_utf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t length = static_cast<unsigned char>(text[at]) < 0x80 ? 1 : read_code(text, at, code);
        if (length < 0) return at;
        at += static_cast<std::size_t>(length);
    }
    return std::nullopt;
}

char32_t decode_utf8(std::string_view text, std::size_t& offset) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = read_code(text, offset, code);
    offset += length > 0 ? static_cast<std::size_t>(length) : 1;
    return length > 0 ? static_cast<char32_t>(code) : U'\uFFFD';
}

void append_utf8(std::string& text, char32_t code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const utf8proc_ssize_t length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
    text.append(reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(length));
}

std::string as_utf8(std::string_view bytes) {
    if (!find_invalid_utf8(bytes)) return std::string{bytes};
    std::string text;
    for (std::size_t at = 0; at < bytes.size();) append_utf8(text, decode_utf8(bytes, at));
    return text;
}

std::size_t count_code_points(std::string_view text) {
    std::size_t continuations = 0;
    std::size_t at = 0;
    // Every string that a script builds is counted, and most are ASCII: skip such text a word at a time.
    for (std::uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
        std::memcpy(&word, text.data() + at, sizeof word);
        const std::uint64_t marks = word & ~(word << 1U) & 0x8080'8080'8080'8080U;
        if (marks != 0) continuations += static_cast<std::size_t>(std::popcount(marks));
    }
    for (; at < text.size(); ++at) continuations += is_utf8_continuation(text[at]) ? 1 : 0;
    return text.size() - continuations;
}

std::string ascii_lower(std::string_view text) {
    std::string lower{text};
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::optional<std::string_view> nearest_name(std::string_view name, std::span<const std::string_view> candidates) {
    if (name.size() > longest_name) return std::nullopt;
    const std::string wanted = ascii_lower(name);
    std::optional<std::string_view> best;
    std::size_t best_distance = ((name.size() + 1) / 3) + 1;
    for (const std::string_view candidate : candidates) {
        const std::size_t gap = std::max(name.size(), candidate.size()) - std::min(name.size(), candidate.size());
        if (candidate == name || gap > best_distance) continue;
        const std::size_t distance = edit_distance(wanted, ascii_lower(candidate));
        // Ties go to the first in byte order, so that the answer does not depend on the order of a hash table.
        if (distance < best_distance || (best && distance == best_distance && candidate < *best)) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

std::string did_you_mean(std::string_view name, std::span<const std::string_view> candidates) {
    const std::optional<std::string_view> nearest = nearest_name(name, candidates);
    return nearest ? "did you mean `" + std::string{*nearest} + "`?" : std::string{};
}

} // namespace troupe
