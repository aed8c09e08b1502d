#pragma once

#include "troupe/rhai/compiler/compile.hpp"

#include <filesystem>

namespace troupe::rhai {

/// A script's own file, under the name that an import of it would have.
[[nodiscard]] std::expected<std::shared_ptr<const SourceFile>, Diagnostics>
read_script(const std::filesystem::path& file, const Limits& limits);

/// Looks for a module beside its importer, then in `root`. It reads nothing outside `root`, even through a link, and
/// reads each file once. `script` is the file of the main script, or empty if it has none.
[[nodiscard]] ModuleResolver folder_resolver(const std::filesystem::path& root, const std::filesystem::path& script,
                                             const Limits& limits);

} // namespace troupe::rhai
