#include "chart.hpp"

#include <algorithm>
#include <format>

namespace troupe::bench {
namespace {

constexpr int width = 760;
constexpr int margin = 20;
constexpr int bars_left = 230;
constexpr int longest_bar = 460;
constexpr int row_height = 18;
constexpr int group_gap = 14;

} // namespace

std::string Chart::to_svg() const {
    std::string body =
        std::format(R"(<text x="{}" y="30" font-size="15" font-weight="bold">{}</text>)", margin, title) + '\n';
    int top = 50;
    for (const Group& group : groups) {
        body += std::format(R"(<text x="{}" y="{}" font-weight="bold">{}</text>)", margin, top + 12, group.name) + '\n';
        const double most = std::ranges::max(group.figures);
        for (std::size_t index = 0; index < contenders.size(); ++index, top += row_height) {
            const double figure = group.figures.at(index);
            const double length = longest_bar * figure / most;
            body += std::format(R"(<text x="{}" y="{}" text-anchor="end">{}</text>)", bars_left - 8, top + 12,
                                contenders[index].name);
            body += std::format(R"(<rect x="{}" y="{}" width="{:.1f}" height="14" fill="{}"/>)", bars_left, top, length,
                                contenders[index].colour);
            body += std::format(R"(<text x="{:.1f}" y="{}">{:.1f}</text>)", bars_left + length + 6, top + 12, figure) +
                    '\n';
        }
        top += group_gap;
    }
    return std::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="sans-serif" font-size="12" fill="#222">
<rect width="100%" height="100%" fill="#fff"/>
{}</svg>
)",
        width, top + 4, body);
}

} // namespace troupe::bench
