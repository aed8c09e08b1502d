#include "troupe/editor/ui/search.hpp"

#include "troupe/base/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <ranges>

namespace troupe::editor {
namespace {

std::string in_lower_case(std::string_view text) {
    if (std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; })) {
        return ascii_lower(text);
    }
    std::string lower;
    for (std::size_t offset = 0; offset < text.size();) {
        const auto code = static_cast<utf8proc_int32_t>(decode_utf8(text, offset));
        append_utf8(lower, static_cast<char32_t>(utf8proc_tolower(code)));
    }
    return lower;
}

} // namespace

SearchQuery::SearchQuery(std::string_view typed) : whole_(in_lower_case(typed)) {
    for (const auto word : std::views::split(whole_, ' ')) {
        if (!word.empty()) words_.emplace_back(word.begin(), word.end());
    }
}

bool SearchQuery::matches(std::string_view text) const {
    const std::string lower = in_lower_case(text);
    return std::ranges::all_of(words_, [&](const std::string& word) { return lower.contains(word); });
}

int SearchQuery::rank(std::string_view text) const {
    const std::string lower = in_lower_case(text);
    return lower == whole_ ? 0 : lower.starts_with(whole_) ? 1 : 2;
}

} // namespace troupe::editor
