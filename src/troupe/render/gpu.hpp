#pragma once

#include "troupe/base/diagnostic.hpp"

#include <expected>
#include <memory>

namespace troupe {

/// The shaders, shapes and font of one OpenGL context, which all its renderers share. That context must be current
/// whenever this, a `Renderer` or a `Canvas` is made, used or destroyed.
class Gpu {
public:
    /// Fails with `NoOpenGL` if the context offers less than OpenGL 3.3.
    [[nodiscard]] static std::expected<std::unique_ptr<Gpu>, Diagnostic> create();
    ~Gpu();
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;

private:
    friend class Canvas;
    friend class Renderer;

    struct State;
    explicit Gpu(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace troupe
