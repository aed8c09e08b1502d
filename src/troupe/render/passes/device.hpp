#pragma once

#include "troupe/render/gl/shaders.hpp"
#include "troupe/render/renderer.hpp"

#include <span>

namespace troupe::rendering {

/// What the passes of one OpenGL context share.
class Device {
public:
    Device();

    /// Puts OpenGL in the state that passes start from, whatever others have done with it, and zeroes `stats`.
    void begin();
    /// Leaves OpenGL as others expect to find it.
    static void end();

    /// Binds a vertex array with no attribute enabled.
    void reset_attributes() const;
    /// Copies the items to a buffer for one draw call, and leaves that bound.
    template <class T>
    void stream(std::span<const T> items) const {
        glBindBuffer(GL_ARRAY_BUFFER, stream_.name());
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), GL_STREAM_DRAW);
    }
    /// A triangle strip for each instance, whose shader places its corners by `gl_VertexID`.
    void draw_strips(GLsizei corners, std::size_t instances = 1);

    Shaders shaders;
    DrawStats stats;
    GlBuffer frame_block;
    GlTexture joints;

private:
    GlVertexArray vertex_array_;
    GlBuffer stream_;
};

/// How many vertex attributes any shader has.
inline constexpr GLuint attribute_count = 11;

/// Blends by `source` and `destination`, and keeps in the picture's alpha how much of the sky is covered.
void blend_with(GLenum source = GL_SRC_ALPHA, GLenum destination = GL_ONE_MINUS_SRC_ALPHA);
/// For marks that lie over the scene: blended, seen from both sides, and leaving the depth as it is.
void begin_overlay(GLenum depth_test);

} // namespace troupe::rendering
