#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace troupe::player {

enum class UserFolder : std::uint8_t { Data, Config, State };

/// `troupe` in `$XDG_DATA_HOME`, `$XDG_CONFIG_HOME` or `$XDG_STATE_HOME`, or else in its usual place under `$HOME`.
/// Nothing if the environment names neither.
[[nodiscard]] std::optional<std::filesystem::path> user_folder(UserFolder kind);

/// Where a game of that name keeps its saved data, in the `Data` folder.
[[nodiscard]] std::optional<std::filesystem::path> player_data_folder(std::string_view game);

} // namespace troupe::player
