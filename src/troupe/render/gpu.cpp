#include "troupe/render/gpu.hpp"

#include "troupe/render/gpu_state.hpp"
#include "troupe/render/passes/sky.hpp"

#include <algorithm>
#include <format>

namespace troupe {
namespace {

std::unexpected<Diagnostic> no_opengl(std::string message) {
    return std::unexpected{Diagnostic{
        .code = "NoOpenGL",
        .message = std::move(message),
        .hint = "install or update the graphics driver; to draw without a graphics card, install Mesa (on Debian and "
                "Ubuntu: libgl1-mesa-dri libegl-mesa0 libglx-mesa0)"}};
}

} // namespace

std::expected<std::unique_ptr<Gpu>, Diagnostic> Gpu::create() {
    const int version = epoxy_gl_version();
    if (version < (epoxy_is_desktop_gl() ? 33 : 30)) {
        return no_opengl(
            std::format("drawing needs OpenGL 3.3, and the driver offers {}.{}", version / 10, version % 10));
    }
    auto state = std::make_unique<State>();
    // A canvas takes 40 bytes a pixel, so a larger one than this would not fit most cards.
    state->largest_side =
        std::min({rendering::gl_limit(GL_MAX_TEXTURE_SIZE), rendering::gl_limit(GL_MAX_RENDERBUFFER_SIZE), 8192});
    if (!rendering::compile_sky(state->device)) return no_opengl(state->device.shaders.refusal());
    return std::unique_ptr<Gpu>{new Gpu{std::move(state)}};
}

Gpu::Gpu(std::unique_ptr<State> state) : state_(std::move(state)) {}

Gpu::~Gpu() = default;

} // namespace troupe
