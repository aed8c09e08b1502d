#pragma once

#include "troupe/render/passes/device.hpp"
#include "troupe/render/text/font.hpp"
#include "troupe/world/overlay.hpp"

#include <optional>
#include <span>

namespace troupe::rendering {

/// Draws white text with a dark edge, which reads on any background.
class TextPainter {
public:
    /// False if some was left out: for a place or size that is not finite, or for covering the picture many times over.
    [[nodiscard]] bool draw(Device& device, std::span<const Overlay::Text> texts, Resolution layout, PixelSize picture);

private:
    struct Face {
        Face();

        Font font;
        GlTexture atlas;
    };

    /// Nothing until there is text.
    std::optional<Face> face_;
};

} // namespace troupe::rendering
