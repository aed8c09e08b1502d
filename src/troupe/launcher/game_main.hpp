#pragma once

#include "troupe/player/setup.hpp"

namespace troupe {

/// The `main` of an exported game. It takes the flags of `troupe run`, and plays the project in the folder `assets`
/// beside the program. Call it once, from the main thread: it takes charge of signals.
[[nodiscard]] int game_main(int argc, const char* const* argv, const Setup& setup = {});

} // namespace troupe
