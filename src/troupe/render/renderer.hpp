#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/render/view.hpp"
#include "troupe/world/components.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace troupe {

class App;
class Canvas;
class Gpu;

/// Unlit marks in world space, for tools. What stands in front dims a line, and hides a triangle.
struct GuideLine {
    Vec3 from;
    Vec3 to;
    Color color;
};
struct GuideTriangle {
    std::array<Vec3, 3> corners;
    Color color;
};

struct DrawOptions {
    /// The fog, and what scripts wrote with `draw_text`.
    bool game_effects = true;
    /// On the plane y = 0, out to the horizon.
    bool grid = false;
    /// These and their descendants get an outline.
    std::span<const Entity> outlined;
    std::span<const GuideLine> lines;
    std::span<const GuideTriangle> triangles;
    /// One line on a red bar along the bottom, for an error.
    std::string_view notice;
};

struct DrawStats {
    /// With those for shadows.
    std::uint64_t draw_calls = 0;
    /// Meshes that were in sight, and those that were not.
    std::uint64_t instances = 0;
    std::uint64_t culled = 0;
    std::uint64_t triangles = 0;
    /// What the renderer holds on the graphics card for meshes and materials, and how many of those it has just copied.
    std::uint64_t buffers = 0;
    std::uint64_t textures = 0;
    std::uint64_t uploads = 0;
};

/// Draws one world, and keeps its meshes and textures on the graphics card for as long as they are in use. It changes
/// nothing that a script or the state hash can see.
class Renderer {
public:
    /// Both must outlive it.
    Renderer(Gpu& gpu, App& app);
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Leaves the window's framebuffer bound.
    DrawStats draw(const View& view, Canvas& canvas, const DrawOptions& options = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe
