#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/graph/node_kind.hpp"
#include "troupe/graph_wasm/abi.hpp"

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::wasm {

/// A host copies the frame at each Delay. A graph has at most two stored outputs for each node.
inline constexpr std::uint32_t max_frame_cells = 4'096;

struct ManifestEvent {
    graph::NodeKind kind = graph::NodeKind::OnStart;
    std::uint32_t entry = 0;
    /// The settings of `OnTimer` and `OnMessage`.
    double interval = 0;
    std::string channel;

    bool operator==(const ManifestEvent&) const = default;
};

/// What a module tells its host, in its custom section `troupe`.
struct Manifest {
    std::vector<std::string> nodes;
    std::vector<std::string> strings;
    std::uint32_t registers = 0;
    std::uint32_t frame = min_frame_cells;
    std::vector<ManifestEvent> events;

    bool operator==(const Manifest&) const = default;
};

/// Fails if a text is not UTF-8.
[[nodiscard]] std::expected<std::string, Diagnostic> write_manifest(const Manifest& manifest);
/// Ignores keys that it does not know.
[[nodiscard]] std::expected<Manifest, Diagnostic> read_manifest(std::string_view json);

} // namespace troupe::wasm
