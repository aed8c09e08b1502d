#pragma once

#include "troupe/assets/check_files.hpp"
#include "troupe/player/setup.hpp"
#include "troupe/player/target.hpp"

namespace troupe::checker {

enum class Purpose : bool {
    Check,
    /// This is the game's own program, so it must have the names that are declared `extern`. Nobody will mend the game
    /// later, so a scene is checked wherever it lies.
    Export,
};

/// The problems of a target and of the files that it uses, with paths from its root.
[[nodiscard]] Diagnostics check_target(const player::Target& target, CheckDepth depth, const Setup& setup,
                                       Purpose purpose = Purpose::Check);

/// Whether a path is that of definitions for the Lua language server, which are no script.
[[nodiscard]] bool is_lua_definitions(std::string_view path);

} // namespace troupe::checker
