#pragma once

namespace troupe {

class App;
struct Project;

/// Gives an app that has a `BaseApiModule` the limits, reload mode, resolution and input map of a project
/// (assets/project.hpp). A button or axis of the project takes the place of the default of its name.
void apply_project(App& app, const Project& project);

} // namespace troupe
