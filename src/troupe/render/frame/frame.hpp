#pragma once

#include "troupe/render/frame/draw_list.hpp"
#include "troupe/render/frame/lighting.hpp"

#include <span>

namespace troupe::rendering {

/// All that the processor works out for one picture of a world.
struct Frame {
    /// In one walk of the scene.
    void build(Scenery& scenery, const View& view, PixelSize picture, std::span<const Entity> outlined);

    Eye eye;
    Lighting lighting;
    DrawList list;
};

} // namespace troupe::rendering
