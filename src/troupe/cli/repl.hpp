#pragma once

#include "troupe/rhai/engine.hpp"

namespace troupe::cli {

/// Runs each entry on standard input and shows its value or its errors, until the input ends.
/// On a terminal it prompts, and lines can be edited and recalled.
void run_repl(rhai::Engine& engine);

} // namespace troupe::cli
