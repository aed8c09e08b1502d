#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace troupe::player {

/// Where a game of that name keeps its saved data: `troupe/NAME` in `$XDG_DATA_HOME`, or else in `~/.local/share`.
/// Nothing if the environment names neither.
[[nodiscard]] std::optional<std::filesystem::path> player_data_folder(std::string_view game);

} // namespace troupe::player
