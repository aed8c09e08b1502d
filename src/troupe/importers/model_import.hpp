#pragma once

#include "troupe/assets/model_data.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace troupe {
class AssetDatabase;
} // namespace troupe

namespace troupe::importers {

struct ModelImport {
    /// Not yet checked: see `fault_in`.
    ModelData model;
    /// Why there is no model, or empty.
    std::string error;
    /// The other files that it wanted, whether or not they were there.
    std::vector<std::string> files;
};

/// Reads a model with assimp, which a damaged file can crash. Files that the model names come from the project.
[[nodiscard]] ModelImport import_model(const AssetDatabase& project, const std::string& path, std::string_view bytes);

} // namespace troupe::importers
