#pragma once

// The files through which the Lua language server knows the script API.

#include "troupe/player/exit_status.hpp"
#include "troupe/player/setup.hpp"

#include <expected>
#include <filesystem>
#include <string>
#include <string_view>

namespace troupe::authoring {

inline constexpr std::string_view lua_definitions_file = "troupe.d.lua";
inline constexpr std::string_view lua_settings_file = ".luarc.json";

/// Writes the definitions into a project's folder, and the server's settings unless it has some.
[[nodiscard]] std::expected<void, std::string> write_lua_definitions(const std::filesystem::path& root,
                                                                     const Setup& setup);

/// Does so for the project that `place` is in, if that has either file, and says so on `err`.
[[nodiscard]] ExitStatus refresh_lua_definitions(const std::filesystem::path& place, const Setup& setup,
                                                 std::ostream& err);

} // namespace troupe::authoring
