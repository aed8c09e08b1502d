#pragma once

#include <string>
#include <string_view>

namespace troupe::control {

/// In hexadecimal, as `sha256sum` prints it.
[[nodiscard]] std::string sha256(std::string_view bytes);
[[nodiscard]] std::string base64(std::string_view bytes);

} // namespace troupe::control
