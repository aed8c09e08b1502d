#pragma once

// An import as bytes, for its way from the child process.

#include "troupe/importers/model_import.hpp"

namespace troupe::importers {

[[nodiscard]] std::string to_bytes(const ModelImport& imported);
/// Throws `std::out_of_range` if they end too soon.
[[nodiscard]] ModelImport from_bytes(std::string_view bytes);

} // namespace troupe::importers
