#pragma once

#include <compare>
#include <string>

namespace troupe::graph {

/// A port by name, as a file writes it: `node.name`. No kind has an input and an output of the same name.
struct Port {
    std::string node;
    std::string name;

    auto operator<=>(const Port&) const = default;
};

/// A wire from an output to an input.
struct Connection {
    Port from;
    Port to;

    bool operator==(const Connection&) const = default;
};

/// `node.name`.
[[nodiscard]] inline std::string text_of(const Port& port) {
    return port.node + '.' + port.name;
}

} // namespace troupe::graph
