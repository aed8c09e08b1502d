#pragma once

#include "troupe/control/methods/declaration.hpp"

#include <string>

namespace troupe::control {

/// Where a `File` goes if the command line names none, since a terminal is no place for its bytes.
inline constexpr std::string_view usual_picture_file = "screenshot.png";

[[nodiscard]] std::string ctl_help();
[[nodiscard]] std::string ctl_help(const Method& method);

} // namespace troupe::control
