#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace troupe::objects {

/// One line of valid UTF-8, of at most 1,000 bytes or so, with no control characters or terminal codes. A path within
/// `root` starts from there, and any other absolute path is cut down to its last part.
[[nodiscard]] std::string clean_message(std::string_view message, const std::filesystem::path& root);

} // namespace troupe::objects
