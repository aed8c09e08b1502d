#pragma once

#include "troupe/assets/model_data.hpp"

#include <optional>
#include <string>

namespace troupe::importers {

/// The first way in which a model is not what model_data.hpp promises.
[[nodiscard]] std::optional<std::string> fault_in(const ModelData& model);

} // namespace troupe::importers
