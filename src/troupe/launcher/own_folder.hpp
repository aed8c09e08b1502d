#pragma once

#include <filesystem>

namespace troupe::launcher {

/// The folder of the running program's file, with links followed. Throws if the system does not tell.
[[nodiscard]] std::filesystem::path own_folder();

} // namespace troupe::launcher
