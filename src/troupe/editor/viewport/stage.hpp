#pragma once

#include "troupe/editor/viewport/guides/guides.hpp"
#include "troupe/render/canvas.hpp"
#include "troupe/render/renderer.hpp"

namespace troupe::editor::viewport {

/// What the viewport keeps for one world. All three arguments must outlive it.
struct Stage {
    Stage(Gpu& gpu, App& app, Canvas& target) : guides(app), renderer(gpu, app), canvas(&target) {}

    /// Draws the world into the current ImGui window.
    void show(const Picture& picture, const DrawOptions& options);

    Guides guides;
    Renderer renderer;
    Canvas* canvas;
};

} // namespace troupe::editor::viewport
