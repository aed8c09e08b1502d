#include "troupe/authoring/lua_definitions.hpp"
#include "troupe/authoring/print_reference.hpp"
#include "troupe/cli/commands.hpp"

#include <algorithm>
#include <iostream>
#include <memory>

namespace troupe::cli {

void add_api(Command program, const Setup& setup) {
    const auto format = std::make_shared<ReferenceFormat>(ReferenceFormat::Text);
    Command command = program.add_command("api", "List every function, global, hook and component of scripts");
    const auto add_format = [&](const std::string& flag, ReferenceFormat chosen, const std::string& help) {
        return command.add_flag(flag, help, [format, chosen] { *format = chosen; });
    };
    const Option json = add_format("--json", ReferenceFormat::Json, "As JSON");
    const Option markdown = add_format("--markdown", ReferenceFormat::Markdown, "As Markdown").excludes(json);
    add_format("--lua", ReferenceFormat::Lua,
               "As definitions for the Lua language server; in a project, also refreshes troupe.d.lua")
        .excludes(json)
        .excludes(markdown);
    command.on_run([format, &setup] {
        // First, since a reader that closes the pipe early ends the printing.
        const ExitStatus refreshed = *format == ReferenceFormat::Lua
                                         ? authoring::refresh_lua_definitions(".", setup, std::cerr)
                                         : ExitStatus::Success;
        return std::max(refreshed, print_reference(*format, setup, std::cout, std::cerr));
    });
}

} // namespace troupe::cli
