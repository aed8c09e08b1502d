#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/graph_wasm/manifest.hpp"

#include <wabt/interp/interp.h>

#include <cstddef>
#include <cstdint>
#include <expected>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::wasm {

enum class Import : std::uint8_t { Call, Join, Random, Delay };

/// A valid module with the ABI's imports and exports, its fuel checks and its caps. Threads may share it.
struct GuardedModule {
    /// Without its start function, which a sandbox calls once it has given the module fuel.
    wabt::interp::ModuleDesc description;
    std::vector<Import> imports;
    /// Indices among its functions, and then among its globals.
    std::optional<std::size_t> start;
    std::size_t run = 0;
    std::size_t node = 0;
    std::size_t fuel = 0;
    bool changes_segments = false;
    Manifest manifest;
    /// The id of the step that needs the most registers, if the module says.
    std::string largest_step;
};

/// Held by pointer, since wabt's types point back into their description.
[[nodiscard]] std::expected<std::unique_ptr<const GuardedModule>, Diagnostic> guard_module(std::string_view bytes);

} // namespace troupe::wasm
