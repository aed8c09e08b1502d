#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::bench {

/// Rows of named figures, printed as Markdown.
class Table {
public:
    /// The first heading is that of the rows' names.
    Table(std::string title, std::initializer_list<std::string_view> headings);

    void add_row(std::string_view name, std::vector<double> figures);
    /// Sums up the rows so far, if there are several.
    void add_geometric_mean();
    /// Prints nothing if there are no rows.
    void print() const;

private:
    struct Row {
        std::string name;
        std::vector<double> figures;
    };

    std::string title_;
    std::vector<std::string> headings_;
    std::vector<Row> rows_;
};

} // namespace troupe::bench
