#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/limits.hpp"

#include <array>
#include <cstdint>
#include <expected>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace troupe {

/// What `project.ron` says.
struct Project {
    /// What becomes of a script's variables when its file changes.
    enum class Reload : std::uint8_t { Restart, Keep };

    /// The names of what moves a named axis: the buttons for each way, and a gamepad's axes.
    struct Axis {
        std::vector<std::string> left;
        std::vector<std::string> right;
        std::vector<std::string> down;
        std::vector<std::string> up;
        std::string x;
        std::string y;

        bool operator==(const Axis&) const = default;
    };

    /// The name of the project's folder, unless the file gives one.
    std::string name;
    /// From the project root.
    std::string main_scene = "scenes/main.ron";
    Reload reload = Reload::Restart;
    std::array<std::uint32_t, 2> resolution{1920, 1080};
    /// The names (world/input_names.hpp) of the keys and buttons behind each named button.
    std::map<std::string, std::vector<std::string>> buttons;
    std::map<std::string, Axis> axes;
    Limits limits;

    bool operator==(const Project&) const = default;
};

/// The nearest folder from `path` upward that has a `project.ron`; else `path` itself if it is a folder, or the folder
/// that holds it. Absolute.
[[nodiscard]] std::filesystem::path find_project_root(const std::filesystem::path& path);

/// Reads `project.ron` in `root`; a folder without one has the defaults. Fails if the file is unreadable, is not a RON
/// struct, or has a newer version. An unknown field or bad value is skipped, and added to `problems`.
[[nodiscard]] std::expected<Project, Diagnostic> load_project(const std::filesystem::path& root, Diagnostics& problems);

} // namespace troupe
