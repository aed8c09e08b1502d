#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/entity.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace troupe {
class App;
} // namespace troupe

namespace troupe::control {

/// A script, or the module of a script object, that some entity names.
struct ScriptFile {
    std::string path;
    /// One for each instance.
    std::vector<Entity> entities;
    std::uint64_t disabled = 0;
    /// By an error.
    std::uint64_t paused = 0;
    /// Of the sources that are running, by path: its own, and those that a script imports. None if nothing can run.
    std::map<std::string, std::string> hashes;
    /// Those of compiling its latest version, and then the error of its first paused instance.
    Diagnostics problems;
    /// The name of that instance's entity.
    std::string paused_entity;
};

/// In order of path.
[[nodiscard]] std::vector<ScriptFile> script_files_of(App& app);

} // namespace troupe::control
