#pragma once

#include "troupe/assets/image_data.hpp"

#include <expected>
#include <string>

namespace troupe {

/// The bytes that `write_png` writes, or why there are none.
[[nodiscard]] std::expected<std::string, std::string> encode_png(const ImageData& image);

} // namespace troupe
