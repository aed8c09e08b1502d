#pragma once

#include <functional>

namespace troupe {

class App;

/// Adds a game's own modules to a world that has the standard ones, before any of the project's files is loaded. It is
/// called once for each world, and one command may make many: a world for each test, say. It may be empty.
using Setup = std::function<void(App&)>;

} // namespace troupe
