#pragma once

#include "troupe/assets/image_data.hpp"
#include "troupe/render/view.hpp"

#include <cstdint>
#include <memory>

namespace troupe {

class Gpu;

/// A picture on the graphics card, which a `Renderer` draws into.
class Canvas {
public:
    /// `gpu` must outlive it.
    explicit Canvas(Gpu& gpu);
    ~Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    /// Held to what the card allows. A change of size loses the picture.
    void resize(PixelSize size);
    [[nodiscard]] PixelSize size() const;

    /// OpenGL's name for the finished picture: opaque RGBA8 in sRGB, with the bottom row first.
    [[nodiscard]] std::uint32_t texture() const;
    [[nodiscard]] ImageData read() const;
    /// Shows it in the middle of the window's framebuffer, at its own size, with black around it.
    void present(PixelSize window) const;

private:
    friend class Renderer;

    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe
