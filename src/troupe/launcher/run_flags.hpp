#pragma once

#include "troupe/launcher/command.hpp"
#include "troupe/player/run_game.hpp"

namespace troupe::launcher {

/// The flags that `troupe run` and an exported game share. `options` starts as a player's run, in a window and with
/// sound and saved data, which `--headless` takes back.
void add_run_flags(Command command, RunOptions& options);

} // namespace troupe::launcher
