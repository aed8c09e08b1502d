#include "table.hpp"

#include <cmath>
#include <cstdio>
#include <print>
#include <utility>

namespace troupe::bench {
namespace {

/// Timings are good for three digits at best.
int decimals_for(double figure) {
    if (figure >= 100) return 0;
    if (figure >= 10) return 1;
    return figure >= 1 ? 2 : 3;
}

} // namespace

Table::Table(std::string title, std::initializer_list<std::string_view> headings)
    : title_(std::move(title)), headings_(headings.begin(), headings.end()) {}

void Table::add_row(std::string_view name, std::vector<double> figures) {
    rows_.push_back({std::string(name), std::move(figures)});
}

void Table::add_geometric_mean() {
    if (rows_.size() < 2) return;
    std::vector<double> means(headings_.size() - 1, 1.0);
    for (const Row& row : rows_)
        for (std::size_t column = 0; column < means.size(); ++column)
            means[column] *= std::pow(row.figures[column], 1.0 / static_cast<double>(rows_.size()));
    add_row("Geometric mean", std::move(means));
}

void Table::print() const {
    if (rows_.empty()) return;
    std::print("\n### {}\n\n|", title_);
    for (const std::string& heading : headings_) std::print(" {} |", heading);
    std::print("\n|---|");
    for (std::size_t column = 1; column < headings_.size(); ++column) std::print("---:|");
    for (const Row& row : rows_) {
        std::print("\n| {} |", row.name);
        for (const double figure : row.figures) std::print(" {:.{}f} |", figure, decimals_for(figure));
    }
    std::print("\n");
    std::fflush(stdout);
}

} // namespace troupe::bench
