#include "troupe/render/passes/device.hpp"

#include "troupe/render/passes/frame_block.hpp"

namespace troupe::rendering {

Device::Device() : shaders(frame_glsl()) {}

void Device::begin() {
    stats = {};
    for (const GLenum capability : {GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_BLEND, GL_DITHER}) glDisable(capability);
    glEnable(GL_DEPTH_TEST);
    glBlendEquation(GL_FUNC_ADD);
    // It is always on in OpenGL ES, which has no name for it.
    if (epoxy_is_desktop_gl()) glEnable(GL_PROGRAM_POINT_SIZE);
}

void Device::end() {
    for (const GLenum capability : {GL_DEPTH_TEST, GL_CULL_FACE, GL_BLEND}) glDisable(capability);
    glDepthMask(GL_TRUE);
    glFrontFace(GL_CCW);
    glActiveTexture(GL_TEXTURE0);
    glBindVertexArray(0);
    glUseProgram(0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void Device::reset_attributes() const {
    glBindVertexArray(vertex_array_.name());
    for (GLuint attribute = 0; attribute < attribute_count; ++attribute) glDisableVertexAttribArray(attribute);
}

void Device::draw_strips(GLsizei corners, std::size_t instances) {
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, corners, static_cast<GLsizei>(instances));
    ++stats.draw_calls;
}

void blend_with(GLenum source, GLenum destination) {
    glEnable(GL_BLEND);
    const bool covers = destination == GL_ONE_MINUS_SRC_ALPHA;
    glBlendFuncSeparate(source, destination, covers ? GL_ONE : GL_ZERO, covers ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
}

void begin_overlay(GLenum depth_test) {
    blend_with();
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glDepthFunc(depth_test);
}

} // namespace troupe::rendering
