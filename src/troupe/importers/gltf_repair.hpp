#pragma once

#include "troupe/importers/model_conversion.hpp"

#include <expected>
#include <string>
#include <string_view>

namespace troupe::importers {

/// A `.gltf` or `.glb` file, with whatever is valid but that assimp misreads put another way; or a fault that assimp
/// would pass over. A file that is damaged otherwise comes back as it is, for assimp to say how.
[[nodiscard]] std::expected<std::string, std::string> repair_gltf(std::string_view bytes, ReadBeside read);

/// The name that a node had before `repair_gltf` told it from its namesakes.
[[nodiscard]] std::string_view name_before_repair(std::string_view name);

} // namespace troupe::importers
