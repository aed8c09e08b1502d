#include "troupe/objects/library.hpp"

#include <charconv>
#include <map>
#include <ranges>

/// Written by tools/pack_javascript.cpp.
extern "C" const char troupe_javascript_pack[];

namespace troupe::objects {
namespace {

using Members = std::map<std::string_view, std::string_view>;

Members read_members() {
    const char* const start = troupe_javascript_pack;
    const char* content = start + 2;
    while (content[-2] != '\n' || content[-1] != '\n') ++content;

    Members members;
    for (const auto line : std::views::split(std::string_view{start, content - 2}, '\n')) {
        std::size_t size = 0;
        const char* const space = std::from_chars(line.begin(), line.end(), size).ptr;
        members.emplace(std::string_view{space + 1, line.end()}, std::string_view{content, size});
        content += size;
    }
    return members;
}

const Members& members() {
    static const Members all = read_members();
    return all;
}

} // namespace

std::optional<std::string_view> library_file(std::string_view name) {
    const auto found = members().find(name);
    return found == members().end() ? std::nullopt : std::optional{found->second};
}

std::vector<std::string_view> library_names() {
    std::vector<std::string_view> names;
    for (const auto& [name, content] : members()) names.push_back(name);
    return names;
}

} // namespace troupe::objects
