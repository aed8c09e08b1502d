#pragma once

#include "troupe/world/app.hpp"

namespace troupe::script {

/// Runs `system` in each frame before any script, `init` included, which a system added after `ScriptModule` cannot.
/// It is for state that a script may read in its first hook. Call it from a module's `build`; it leaves with the
/// module.
void add_prelude(App& app, App::System system);

/// `ScriptModule` calls it in `Schedule::First`.
void run_preludes(App& app);

} // namespace troupe::script
