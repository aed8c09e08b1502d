#pragma once

#include "troupe/render/view.hpp"

#include <functional>
#include <map>
#include <string>

namespace troupe::editor {

/// Where a control is in the window.
struct Landmark {
    PixelPoint min;
    PixelPoint max;

    [[nodiscard]] PixelPoint centre() const { return {(min.x + max.x) / 2, (min.y + max.y) / 2}; }
};

/// The controls that a frame showed, by names such as `Inspector/Transform/translation.x`, so that tests can drive the
/// editor as a person does. Of two with one name, the first counts.
using Landmarks = std::map<std::string, Landmark, std::less<>>;

} // namespace troupe::editor
