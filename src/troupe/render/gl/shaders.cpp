#include "troupe/render/gl/shaders.hpp"

#include <algorithm>
#include <array>
#include <format>

namespace troupe::rendering {
namespace {

std::string_view version_lines() {
    if (epoxy_is_desktop_gl()) return "#version 330 core\n";
    return "#version 300 es\n"
           "precision highp float;\n"
           "precision highp int;\n"
           "precision highp sampler2D;\n"
           "precision highp sampler2DArrayShadow;\n";
}

template <class Read>
std::string log_of(GLuint object, Read read) {
    std::array<char, 2048> text{};
    read(object, static_cast<GLsizei>(text.size()), nullptr, text.data());
    return text.data();
}

/// Gives what the compiler had to say.
std::string attach_stage(GLuint program, GLenum stage, const std::string& text) {
    const GLuint shader = glCreateShader(stage);
    const char* start = text.c_str();
    glShaderSource(shader, 1, &start, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    std::string log = log_of(shader, glGetShaderInfoLog);
    // It lasts as long as the program.
    glDeleteShader(shader);
    return log;
}

} // namespace

void Program::set(std::string_view uniform, std::span<const glm::vec4> values) {
    glUniform4fv(location_of(uniform), static_cast<GLsizei>(values.size()), &values.front().x);
}

void Program::set(std::string_view uniform, const glm::mat4& value) {
    glUniformMatrix4fv(location_of(uniform), 1, GL_FALSE, &value[0].x);
}

GLint Program::location_of(std::string_view uniform) {
    const auto known = std::ranges::find(locations_, uniform, &std::pair<std::string_view, GLint>::first);
    if (known != locations_.end()) return known->second;
    return locations_.emplace_back(uniform, glGetUniformLocation(name(), std::string{uniform}.c_str())).second;
}

Program* Shaders::use(const ShaderSource& source, std::uint32_t variant) {
    const auto [entry, is_new] = programs_.try_emplace({&source, variant});
    Program& program = entry->second;
    if (is_new) link(program, source, variant);
    if (!program.is_linked_) return nullptr;
    glUseProgram(program.name());
    return &program;
}

void Shaders::link(Program& program, const ShaderSource& source, std::uint32_t variant) {
    std::string head{version_lines()};
    for (std::size_t bit = 0; bit < source.options.size(); ++bit) {
        if (((variant >> bit) & 1U) != 0) head += std::format("#define {}\n", source.options[bit]);
    }
    head += prelude_;

    const GLuint name = program.name();
    std::string log = attach_stage(name, GL_VERTEX_SHADER, head + std::string{source.vertex});
    log += attach_stage(name, GL_FRAGMENT_SHADER, head + std::string{source.fragment});
    glLinkProgram(name);
    GLint status = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &status);
    program.is_linked_ = status == GL_TRUE;
    if (!program.is_linked_) {
        refusal_ = std::format("the graphics driver refuses a shader: {}{}", log, log_of(name, glGetProgramInfoLog));
        return;
    }

    glUseProgram(name);
    if (const GLuint block = glGetUniformBlockIndex(name, "Frame"); block != GL_INVALID_INDEX) {
        glUniformBlockBinding(name, block, 0);
    }
    for (std::size_t unit = 0; unit < source.samplers.size(); ++unit) {
        glUniform1i(glGetUniformLocation(name, source.samplers[unit]), static_cast<GLint>(unit));
    }
}

} // namespace troupe::rendering
