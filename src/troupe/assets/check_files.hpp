#pragma once

#include "troupe/base/diagnostic.hpp"

#include <cstdint>
#include <string_view>

namespace troupe {

class App;

enum class CheckDepth : std::uint8_t {
    /// That the file is RON, whatever it holds.
    Syntax,
    /// Also all that loading it would report, and that each asset that it names exists.
    Full,
};

// Both need an `AssetModule`, and throw `std::logic_error` without one. They spawn nothing and log nothing, but a full
// check registers the project's prefabs, so give them an app that is not going to run.

/// The problems of `project.ron`, or of a prefab, scene or clip file, at `path` from the project root.
[[nodiscard]] Diagnostics check_file(App& app, std::string_view path, CheckDepth depth);

/// Those of `project.ron`, the main scene, every `.ron` file in `prefabs/` and `scenes/`, and the clip files in
/// `animations/`.
[[nodiscard]] Diagnostics check_project_files(App& app, CheckDepth depth);

} // namespace troupe
