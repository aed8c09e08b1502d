#pragma once

#include "troupe/player/setup.hpp"
#include "troupe/script/script_host.hpp"

#include <filesystem>

namespace troupe::player {

/// Gives `app` all that a project may use: its assets, the languages and the script API.
void add_standard_modules(App& app, const std::filesystem::path& root, const ScriptOptions& options = {});

/// Those, and then the game's own.
void add_game_modules(App& app, const std::filesystem::path& root, const Setup& setup,
                      const ScriptOptions& options = {});

} // namespace troupe::player
