#pragma once

#include "troupe/render/gl/objects.hpp"
#include "troupe/render/view.hpp"

namespace troupe::rendering {

/// In pixels from the bottom left.
struct PixelRect {
    GLint left = 0;
    GLint bottom = 0;
    GLint right = 0;
    GLint top = 0;
};

/// An RGBA8 texture that can be drawn into.
class Picture {
public:
    /// Does nothing if it has that size.
    void resize(PixelSize size);

    [[nodiscard]] PixelSize size() const { return size_; }
    [[nodiscard]] PixelRect whole() const {
        return {0, 0, static_cast<GLint>(size_.width), static_cast<GLint>(size_.height)};
    }
    [[nodiscard]] GLuint texture() const { return texture_.name(); }
    [[nodiscard]] GLuint framebuffer() const { return framebuffer_.name(); }

private:
    PixelSize size_{0, 0};
    GlTexture texture_;
    GlFramebuffer framebuffer_;
};

/// Colour and depth with several samples a pixel, which is what smooths edges.
class SampledTarget {
public:
    /// Makes it what is drawn into, at that size.
    void bind(PixelSize size);
    /// Averages a part of it into the same part of `picture`, and leaves that bound.
    void resolve(const Picture& picture, PixelRect part) const;

private:
    PixelSize size_{0, 0};
    GlRenderbuffer color_;
    GlRenderbuffer depth_;
    GlFramebuffer framebuffer_;
};

/// Layers of depth, as the sun sees it.
class ShadowMap {
public:
    /// Makes a layer what is drawn into, and clears it. A change of `side` or `layers` loses the others.
    void begin_layer(GLint side, GLint layers, GLint layer);

    [[nodiscard]] GLuint texture() const { return texture_.name(); }

private:
    GLint side_ = 0;
    GLint layers_ = 0;
    GlTexture texture_;
    GlFramebuffer framebuffer_;
};

} // namespace troupe::rendering
