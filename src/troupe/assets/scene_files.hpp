#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/function_ref.hpp"

#include <expected>
#include <string_view>

namespace troupe {

class App;

// All need an `AssetModule`, and throw `std::logic_error` without one. Call them once the app has all its components.
// An unknown component, field or prefab, or a bad value, is skipped and goes to `Log::report` with its place.

/// Registers every `.ron` file in `prefabs/` and below. From then on the registry follows the changes to that folder
/// that come through `PendingReloads`, as it does when this is called again; a file that breaks keeps its last good
/// form. Entities that exist are not touched. Each problem is reported once, however many entities it affects.
void load_prefabs(App& app);

/// Adds the entities of the scene file at `path`, from the project root, in file order and depth first. Fails, adding
/// nothing, if the file is unreadable, is not RON of a scene's shape, has a newer version, or passes a limit.
[[nodiscard]] std::expected<void, Diagnostic> load_scene(App& app, std::string_view path);

/// The same, in place of the entities that there are: `clear` must despawn them all. It is called only once the file is
/// known to load, so a failure changes nothing.
[[nodiscard]] std::expected<void, Diagnostic> replace_scene(App& app, std::string_view path, FunctionRef<void()> clear);

} // namespace troupe
