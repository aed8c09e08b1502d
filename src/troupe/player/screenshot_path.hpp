#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/player/run_game.hpp"
#include "troupe/player/target.hpp"

#include <expected>
#include <filesystem>

namespace troupe::player {

/// Fails unless a PNG file can be written at `path` with no loss: of the project's files, only an earlier screenshot
/// may be replaced.
[[nodiscard]] std::expected<void, Diagnostic> check_screenshot_path(const std::filesystem::path& path,
                                                                    const RunOptions& options, const Target& target);

} // namespace troupe::player
