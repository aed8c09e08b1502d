#pragma once

#include <cstdint>

namespace troupe {

enum class ExitStatus : std::uint8_t {
    Success = 0,
    /// The work ran, and met errors.
    Errors = 1,
    /// The request is wrong, its path could not be loaded, or its result could not be written.
    Refused = 2,
};

} // namespace troupe
