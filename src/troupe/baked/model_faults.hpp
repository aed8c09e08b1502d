#pragma once

#include "troupe/assets/model_data.hpp"

#include <optional>
#include <string>

namespace troupe::baked {

/// Whether it has four bytes for each pixel.
[[nodiscard]] bool is_whole(const ImageData& image);

/// The first way in which a model is not what model_data.hpp promises.
[[nodiscard]] std::optional<std::string> fault_in(const ModelData& model);

} // namespace troupe::baked
