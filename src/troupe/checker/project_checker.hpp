#pragma once

#include "troupe/assets/check_files.hpp"
#include "troupe/player/setup.hpp"
#include "troupe/player/target.hpp"

namespace troupe::checker {

/// What to make of the names that `project.ron` says the game's own program adds.
enum class Externs : bool {
    Trusted,
    /// This is that program, so it must have them.
    Required,
};

/// The problems of a target and of the files that it uses, with paths from its root.
[[nodiscard]] Diagnostics check_target(const player::Target& target, CheckDepth depth, const Setup& setup,
                                       Externs externs = Externs::Trusted);

/// Whether a path is that of definitions for the Lua language server, which are no script.
[[nodiscard]] bool is_lua_definitions(std::string_view path);

} // namespace troupe::checker
