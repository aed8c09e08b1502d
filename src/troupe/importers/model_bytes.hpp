#pragma once

// An import as bytes, for its way from the child process. Only the same build can read them.

#include "troupe/importers/model_import.hpp"

namespace troupe::importers {

[[nodiscard]] std::string to_bytes(ModelImport imported);
/// Throws `std::out_of_range` if they end too soon.
[[nodiscard]] ModelImport from_bytes(std::string_view bytes);

} // namespace troupe::importers
