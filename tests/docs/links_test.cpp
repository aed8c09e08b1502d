#include "troupe/base/file.hpp"

#include <gtest/gtest.h>

#include <cctype>
#include <cstdint>
#include <regex>
#include <set>
#include <sstream>
#include <vector>

namespace troupe::testing {
namespace {

/// The lines of a Markdown file, less its fenced blocks.
std::vector<std::string> prose_of(const std::filesystem::path& page) {
    std::vector<std::string> lines;
    std::istringstream text{read_file(page, SIZE_MAX).value_or("")};
    bool is_code = false;
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with("```")) is_code = !is_code;
        if (!is_code) lines.push_back(line);
    }
    return lines;
}

/// As GitHub makes them of the headings.
std::set<std::string> anchors_of(const std::filesystem::path& page) {
    std::set<std::string> anchors;
    for (const std::string& line : prose_of(page)) {
        if (!line.starts_with('#')) continue;
        std::string anchor;
        for (const unsigned char letter : line.substr(line.find(' ') + 1)) {
            if (letter == ' ' || letter == '-') anchor += '-';
            if (std::isalnum(letter) != 0 || letter == '_') anchor += static_cast<char>(std::tolower(letter));
        }
        anchors.insert(anchor);
    }
    return anchors;
}

TEST(Pages, EveryLinkLeadsSomewhereAndTheIndexHasEveryPage) {
    std::vector<std::filesystem::path> pages{"README.md", "CONTRIBUTING.md"};
    const std::string index = read_file("docs/README.md", SIZE_MAX).value();
    for (const auto& entry : std::filesystem::directory_iterator{"docs"}) {
        const std::string name = entry.path().filename().string();
        if (!name.ends_with(".md")) continue;
        pages.push_back(entry.path());
        EXPECT_TRUE(name == "README.md" || index.contains('(' + name + ')')) << name << " is not in docs/README.md";
    }
    const std::regex link{R"(\]\(([^:#) ]*)(?:#([^)]+))?\))"};
    for (const std::filesystem::path& page : pages) {
        for (const std::string& line : prose_of(page)) {
            for (std::sregex_iterator found{line.begin(), line.end(), link}, end; found != end; ++found) {
                const std::filesystem::path target = found->str(1).empty() ? page : page.parent_path() / found->str(1);
                const std::string anchor = found->str(2);
                EXPECT_TRUE(exists(target) && (anchor.empty() || anchors_of(target).contains(anchor)))
                    << page << found->str();
            }
        }
    }
}

} // namespace
} // namespace troupe::testing
