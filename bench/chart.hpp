#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace troupe::bench {

/// Groups of bars, as SVG. Each group has a scale of its own, so that contenders compare and workloads do not.
struct Chart {
    struct Contender {
        std::string_view name;
        std::string_view colour;
    };
    struct Group {
        std::string_view name;
        /// One for each contender.
        std::vector<double> figures;
    };

    std::string_view title;
    std::vector<Contender> contenders;
    std::vector<Group> groups;

    [[nodiscard]] std::string to_svg() const;
};

} // namespace troupe::bench
