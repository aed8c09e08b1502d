#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

/// What was typed into a search field: words that must all be there, in any order and letter case.
class SearchQuery {
public:
    explicit SearchQuery(std::string_view typed);

    [[nodiscard]] bool empty() const { return words_.empty(); }
    [[nodiscard]] bool matches(std::string_view text) const;
    /// For a text that matches: 0 if it is the query, 1 if it starts with it, and otherwise 2.
    [[nodiscard]] int rank(std::string_view text) const;

private:
    std::string whole_;
    std::vector<std::string> words_;
};

} // namespace troupe::editor
