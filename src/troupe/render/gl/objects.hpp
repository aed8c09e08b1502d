#pragma once

#include <epoxy/gl.h>

#include <cstdint>
#include <utility>

namespace troupe::rendering {

enum class GlKind : std::uint8_t { Buffer, Texture, Renderbuffer, Framebuffer, VertexArray, Program };

[[nodiscard]] GLuint make_gl_object(GlKind kind);
void delete_gl_object(GlKind kind, GLuint name);

/// Owns one of OpenGL's objects.
template <GlKind kind>
class GlObject {
public:
    GlObject() : name_(make_gl_object(kind)) {}
    ~GlObject() { delete_gl_object(kind, name_); }
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_;
};

using GlBuffer = GlObject<GlKind::Buffer>;
using GlTexture = GlObject<GlKind::Texture>;
using GlRenderbuffer = GlObject<GlKind::Renderbuffer>;
using GlFramebuffer = GlObject<GlKind::Framebuffer>;
using GlVertexArray = GlObject<GlKind::VertexArray>;

[[nodiscard]] GLint gl_limit(GLenum name);
void set_enabled(GLenum capability, bool is_enabled);
/// For the texture that is bound to `target`: clamped, and with no mipmaps.
void set_sampling(GLenum target, GLint filter);

/// OpenGL takes an offset into a buffer as a pointer.
inline const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

/// Feeds an attribute from the bound array buffer, an item for each instance. Integers count from 0 to 1.
void feed_instances(GLuint attribute, GLint width, GLenum type, std::size_t stride, std::size_t offset);

} // namespace troupe::rendering
