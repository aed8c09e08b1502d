#pragma once

#include "troupe/base/diagnostic.hpp"

#include <filesystem>
#include <optional>

namespace troupe::editor {

/// A warning, if the file is there but does not parse or has a newer version. Saving over it would lose what it holds.
[[nodiscard]] std::optional<Diagnostic> find_preferences_fault(const std::filesystem::path& file);

} // namespace troupe::editor
