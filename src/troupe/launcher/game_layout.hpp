#pragma once

#include <string_view>

namespace troupe::launcher {

/// The folder beside an exported game's program that holds its project.
inline constexpr std::string_view game_assets_folder = "assets";

} // namespace troupe::launcher
