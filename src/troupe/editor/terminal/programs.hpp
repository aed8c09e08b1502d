#pragma once

// The user's own shell and text editor, as the environment names them, and how to call them.

#include "troupe/editor/process/child_process.hpp"

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor::terminal {

/// `$SHELL`, or `/bin/sh` if that is no program.
[[nodiscard]] std::string users_shell();
/// `$VISUAL`, else `$EDITOR`, else nano or vi: shell text, which may carry arguments.
[[nodiscard]] std::string users_editor();

struct EditCommand {
    std::vector<std::string> arguments;
    /// It opens a window of its own.
    bool is_graphical = false;
};

/// Line 0 is none in particular. No character of `path` means anything to the shell or the editor.
[[nodiscard]] EditCommand edit_command(std::string_view editor, std::string_view path, std::uint32_t line);

/// What to type to bring a running editor to a line, whatever it is doing. Empty if there is no such thing.
[[nodiscard]] std::string keys_to_line(std::string_view editor, std::uint32_t line);

/// "`vi` exited with status 1", and then `cause` if there is one.
[[nodiscard]] std::string failure_of(std::string_view program, const ExitStatus& status, std::string_view cause = {});

/// Whether it is a regular file, of no binary kind, that starts like text.
[[nodiscard]] bool is_text_file(const std::filesystem::path& file);

} // namespace troupe::editor::terminal
