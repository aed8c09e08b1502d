#pragma once

#include "troupe/player/setup.hpp"

#include <string>

namespace troupe {

struct ProgramOptions {
    /// What its help calls it. `export` copies its players from `../share/NAME/player/`, beside the program's folder.
    std::string name = "troupe";
    Setup setup;
};

/// The `main` of `troupe`, with all its commands. Call it once, from the main thread: it takes charge of signals.
[[nodiscard]] int program_main(int argc, const char* const* argv, const ProgramOptions& options = {});

} // namespace troupe
