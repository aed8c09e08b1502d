#include "troupe/render/gl/target.hpp"

#include <algorithm>

namespace troupe::rendering {

void Picture::resize(PixelSize size) {
    if (std::exchange(size_, size) == size) return;
    glBindTexture(GL_TEXTURE_2D, texture());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, whole().right, whole().top, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    set_sampling(GL_TEXTURE_2D, GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture(), 0);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void SampledTarget::bind(PixelSize size) {
    const auto width = static_cast<GLsizei>(size.width);
    const auto height = static_cast<GLsizei>(size.height);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, width, height);
    if (std::exchange(size_, size) == size) return;

    const auto attach = [&](const GlRenderbuffer& buffer, GLenum format, GLenum place) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, std::min(gl_limit(GL_MAX_SAMPLES), 4), format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer.name());
    };
    attach(color_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
}

void SampledTarget::resolve(const Picture& picture, PixelRect part) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture.framebuffer());
    glBlitFramebuffer(part.left, part.bottom, part.right, part.top, part.left, part.bottom, part.right, part.top,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, picture.framebuffer());
}

void ShadowMap::begin_layer(GLint side, GLint layers, GLint layer) {
    if (side != side_ || layers != layers_) {
        side_ = side;
        layers_ = layers;
        glBindTexture(GL_TEXTURE_2D_ARRAY, texture());
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, side, side, layers, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                     nullptr);
        set_sampling(GL_TEXTURE_2D_ARRAY, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture(), 0, layer);
    constexpr GLenum no_color = GL_NONE;
    glDrawBuffers(1, &no_color);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, side, side);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
}

} // namespace troupe::rendering
