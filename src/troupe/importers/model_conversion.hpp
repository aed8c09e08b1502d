#pragma once

#include "troupe/assets/model_data.hpp"
#include "troupe/base/function_ref.hpp"

#include <expected>
#include <string>
#include <string_view>

struct aiScene;

namespace troupe::importers {

/// Gives the bytes of a file that a model names, or why not.
using ReadBeside = FunctionRef<std::expected<std::string_view, std::string>(std::string_view name)>;

[[nodiscard]] ModelData convert_model(const aiScene& scene, ReadBeside read);

} // namespace troupe::importers
