#pragma once

#include "troupe/base/file.hpp"

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace troupe::testing {

/// The fenced blocks of one language in a Markdown file, each with its final line break.
inline std::vector<std::string> code_blocks(const std::filesystem::path& file, const std::string& language) {
    const std::string text = read_file(file, SIZE_MAX).value();
    const std::string opening = "```" + language + '\n';
    std::vector<std::string> blocks;
    for (std::size_t at = text.find(opening); at != std::string::npos; at = text.find(opening, at)) {
        at += opening.size();
        blocks.push_back(text.substr(at, text.find("```", at) - at));
    }
    return blocks;
}

} // namespace troupe::testing
