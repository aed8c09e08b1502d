#include "troupe/render/renderer.hpp"

#include "troupe/render/canvas_state.hpp"
#include "troupe/render/gpu_state.hpp"
#include "troupe/render/passes/frame_block.hpp"
#include "troupe/render/passes/grid.hpp"
#include "troupe/render/passes/marks.hpp"
#include "troupe/render/passes/notice.hpp"
#include "troupe/render/passes/outline.hpp"
#include "troupe/render/passes/sky.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>

namespace troupe {
namespace rendering {
namespace {

Fog usable_fog(App& app) {
    const auto* effects = app.resource<ViewEffects>();
    if (effects == nullptr || !effects->fog.enabled) return {};
    Mender mender;
    const Fog fog{true, mender.held(effects->fog.start, -farthest, farthest, Fog{}.start),
                  mender.held(effects->fog.end, -farthest, farthest, Fog{}.end)};
    if (mender.has_mended())
        Scenery::of(app).warn("a distance of the fog is not finite or is beyond 1e9, so a usable one stands in");
    return fog;
}

bool darkens_what_is_behind(const Batch& batch) {
    const ObjectMaterial::Blending blending = batch.piece.draw->material->blending;
    return blending == ObjectMaterial::Blending::Subtractive || blending == ObjectMaterial::Blending::Multiply;
}

} // namespace
} // namespace rendering

struct Renderer::State {
    Gpu::State& gpu;
    App& app;
    rendering::Frame frame;
    rendering::Uploads uploads;
};

Renderer::Renderer(Gpu& gpu, App& app) : state_(std::make_unique<State>(*gpu.state_, app)) {}

Renderer::~Renderer() = default;

DrawStats Renderer::draw(const View& view, Canvas& canvas, const DrawOptions& options) {
    using namespace rendering;
    auto& [gpu, app, frame, uploads] = *state_;
    Device& device = gpu.device;
    Canvas::State& target = *canvas.state_;
    Scenery& scenery = Scenery::of(app);
    const auto* overlay = app.resource<Overlay>();
    const Fog fog = options.game_effects ? usable_fog(app) : Fog{};
    const std::uint64_t copies_before = uploads.copies();

    frame.build(scenery, view, canvas.size(), options.outlined);
    device.begin();
    upload_frame_block(device, frame, fog);
    MeshPainter meshes{device, uploads, frame, fog.enabled};
    meshes.draw_shadows(target.shadows);
    const Outline outline{frame, meshes, target.samples, target.selection};

    target.samples.bind(canvas.size());
    glDepthMask(GL_TRUE);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    // The sky has no edges to smooth, so it is far cheaper once the samples are resolved.
    const bool is_sky_first = std::ranges::any_of(frame.list.batches(), darkens_what_is_behind);
    if (is_sky_first) draw_sky(device);
    meshes.draw(frame.list.opaque());
    if (options.grid) draw_grid(device, frame.eye);
    if (overlay != nullptr && !draw_debug_lines(device, frame.eye, overlay->lines())) {
        scenery.warn("a line is not drawn, as an end of it is not finite or is beyond 1e9");
    }
    meshes.draw(frame.list.blended());
    outline.draw(device);
    draw_guides(device, frame.eye, options.lines, options.triangles);
    target.samples.resolve(target.picture, target.picture.whole());
    if (!is_sky_first) draw_sky(device);

    if (overlay != nullptr && options.game_effects) {
        const auto* layout = app.resource<Resolution>();
        if (!gpu.text.draw(device, overlay->texts(), layout != nullptr ? *layout : Resolution{}, canvas.size())) {
            scenery.warn(
                "some text is not drawn: its place or size is not finite or is beyond 1e9, or there is so much "
                "that it would cover the picture many times");
        }
    }
    draw_notice(device, gpu.text, options.notice, canvas.size());
    Device::end();
    uploads.sweep();
    if (!device.shaders.refusal().empty()) scenery.warn(device.shaders.refusal());

    DrawStats stats = device.stats;
    stats.instances = frame.list.seen();
    stats.culled = frame.list.culled();
    stats.buffers = uploads.buffers();
    stats.textures = uploads.textures();
    stats.uploads = uploads.copies() - copies_before;
    return stats;
}

} // namespace troupe
