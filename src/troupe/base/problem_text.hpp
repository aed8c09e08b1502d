#pragma once

#include "troupe/base/diagnostic.hpp"

#include <string>

namespace troupe {

/// The message and its hint, on one line.
[[nodiscard]] inline std::string message_with_hint(const Diagnostic& problem) {
    return problem.hint.empty() ? problem.message : problem.message + "; " + problem.hint;
}

} // namespace troupe
