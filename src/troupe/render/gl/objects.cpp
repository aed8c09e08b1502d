#include "troupe/render/gl/objects.hpp"

namespace troupe::rendering {

GLuint make_gl_object(GlKind kind) {
    GLuint name = 0;
    switch (kind) {
    case GlKind::Buffer: glGenBuffers(1, &name); break;
    case GlKind::Texture: glGenTextures(1, &name); break;
    case GlKind::Renderbuffer: glGenRenderbuffers(1, &name); break;
    case GlKind::Framebuffer: glGenFramebuffers(1, &name); break;
    case GlKind::VertexArray: glGenVertexArrays(1, &name); break;
    case GlKind::Program: name = glCreateProgram(); break;
    }
    return name;
}

void delete_gl_object(GlKind kind, GLuint name) {
    switch (kind) {
    case GlKind::Buffer: glDeleteBuffers(1, &name); break;
    case GlKind::Texture: glDeleteTextures(1, &name); break;
    case GlKind::Renderbuffer: glDeleteRenderbuffers(1, &name); break;
    case GlKind::Framebuffer: glDeleteFramebuffers(1, &name); break;
    case GlKind::VertexArray: glDeleteVertexArrays(1, &name); break;
    case GlKind::Program: glDeleteProgram(name); break;
    }
}

GLint gl_limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

void set_enabled(GLenum capability, bool is_enabled) {
    if (is_enabled) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

void set_sampling(GLenum target, GLint filter) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void feed_instances(GLuint attribute, GLint width, GLenum type, std::size_t stride, std::size_t offset) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, width, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, static_cast<GLsizei>(stride),
                          buffer_offset(offset));
    glVertexAttribDivisor(attribute, 1);
}

} // namespace troupe::rendering
