#include "troupe/authoring/lua_definitions.hpp"

#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project.hpp"
#include "troupe/authoring/print_reference.hpp"
#include "troupe/base/file.hpp"
#include "troupe/player/refuse.hpp"

#include <format>
#include <sstream>
#include <tuple>

namespace troupe::authoring {
namespace {

// Hooks and an instance's variables are globals, and the libraries that are turned off here are not offered.
constexpr std::string_view lua_settings = R"({
  "runtime.version": "Lua 5.4",
  "runtime.builtin": {"debug": "disable", "io": "disable", "os": "disable"},
  "workspace.library": ["troupe.d.lua"],
  "diagnostics.disable": ["lowercase-global", "duplicate-set-field", "deprecated"]
}
)";

} // namespace

std::expected<void, std::string> write_lua_definitions(const std::filesystem::path& root, const Setup& setup) {
    const auto write = [&](std::string_view name, std::string_view text) {
        return write_file(root / name, text).transform_error([&](const FileError& error) {
            return std::format("cannot write `{}`: {}", (root / name).string(), error.message);
        });
    };
    std::error_code error;
    if (!std::filesystem::exists(root / lua_settings_file, error)) {
        if (auto written = write(lua_settings_file, lua_settings); !written) return written;
    }
    std::ostringstream definitions;
    std::ignore = print_reference(ReferenceFormat::Lua, setup, definitions, definitions);
    return write(lua_definitions_file, definitions.view());
}

ExitStatus refresh_lua_definitions(const std::filesystem::path& place, const Setup& setup, std::ostream& err) {
    const std::filesystem::path root = find_project_root(place);
    std::error_code error;
    const auto has = [&](std::string_view name) { return std::filesystem::exists(root / name, error); };
    if (!has_project_file(root) || !(has(lua_definitions_file) || has(lua_settings_file))) return ExitStatus::Success;
    if (const auto written = write_lua_definitions(root, setup); !written)
        return player::refuse(err, {.message = written.error()});
    err << std::format("Refreshed {}\n", (root / lua_definitions_file).string()) << std::flush;
    return ExitStatus::Success;
}

} // namespace troupe::authoring
