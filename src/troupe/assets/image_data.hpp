#pragma once

#include <cstdint>
#include <vector>

namespace troupe {

struct ImageData {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// Four bytes a pixel, the top row first. Alpha is not multiplied in.
    std::vector<std::uint8_t> rgba;

    bool operator==(const ImageData&) const = default;
};

} // namespace troupe
