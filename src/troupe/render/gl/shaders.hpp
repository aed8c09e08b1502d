#pragma once

#include "troupe/render/gl/objects.hpp"

#include <glm/mat4x4.hpp>

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::rendering {

/// GLSL that both 3.30 and ES 3.00 accept, without a `#version`.
struct ShaderSource {
    std::string_view vertex;
    std::string_view fragment;
    /// The macro that each bit of a variant defines.
    std::span<const char* const> options;
    /// The sampler that reads each texture unit.
    std::span<const char* const> samplers;
};

class Program {
public:
    [[nodiscard]] GLuint name() const { return object_.name(); }

    /// For the program in use. `uniform` must be a literal. One that this variant lacks is passed over.
    void set(std::string_view uniform, std::span<const glm::vec4> values);
    void set(std::string_view uniform, const glm::vec4& value) { set(uniform, {&value, 1}); }
    void set(std::string_view uniform, const glm::mat4& value);

private:
    friend class Shaders;

    [[nodiscard]] GLint location_of(std::string_view uniform);

    GlObject<GlKind::Program> object_;
    bool is_linked_ = false;
    std::vector<std::pair<std::string_view, GLint>> locations_;
};

/// Compiles each variant of a shader when it is first used, since a software driver takes long over each.
class Shaders {
public:
    /// `prelude` goes before every source, and must outlive this. Its block `Frame` reads uniform buffer 0.
    explicit Shaders(std::string_view prelude) : prelude_(prelude) {}

    /// Makes it the program in use. Null if the driver refuses it. `source` must outlive this.
    [[nodiscard]] Program* use(const ShaderSource& source, std::uint32_t variant = 0);
    /// What the driver said of the last one that it refused, or nothing.
    [[nodiscard]] const std::string& refusal() const { return refusal_; }

private:
    void link(Program& program, const ShaderSource& source, std::uint32_t variant);

    std::string_view prelude_;
    std::map<std::pair<const ShaderSource*, std::uint32_t>, Program> programs_;
    std::string refusal_;
};

} // namespace troupe::rendering
