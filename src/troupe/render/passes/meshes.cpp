#include "troupe/render/passes/meshes.hpp"

#include "troupe/render/passes/mesh_shader.hpp"

#include <cstddef>

namespace troupe::rendering {
namespace {

using Blending = ObjectMaterial::Blending;
using PieceKind = ObjectNode::Kind;

const ObjectMaterial& material_in(const Batch& batch) {
    return *batch.piece.draw->material;
}

constexpr std::uint32_t bit_of_map(std::size_t map) {
    return 1U << map;
}

/// Those of `wanted` that the batch has, with what reading them takes.
std::uint32_t maps_of(const Batch& batch, std::uint32_t wanted) {
    std::uint32_t variant = 0;
    for (std::size_t map = 0; map < ObjectMaterial::MapCount; ++map) {
        const auto& texture = material_in(batch).maps[map];
        if (texture && texture->image && !texture->image->rgba.empty()) variant |= bit_of_map(map) & wanted;
    }
    return variant != 0 && batch.piece.geometry->uvs ? variant | mesh_shader::HasUvs : variant;
}

/// What decides its colour and alpha before any light.
std::uint32_t paint_of(const Batch& batch) {
    const bool has_colors = material_in(batch).vertex_colors && batch.piece.geometry->colors;
    return maps_of(batch, bit_of_map(ObjectMaterial::Color) | bit_of_map(ObjectMaterial::Alpha)) |
           (has_colors ? mesh_shader::HasColors : 0U);
}

std::uint32_t placing_of(const Piece& piece) {
    if (piece.skin != nullptr) return mesh_shader::Skinned;
    if (piece.kind == PieceKind::Sprite) return mesh_shader::Sprite;
    return piece.kind == PieceKind::Points ? mesh_shader::Points : 0U;
}

GLenum primitive_of(const Batch& batch) {
    switch (batch.piece.kind) {
    case PieceKind::LineStrip: return GL_LINE_STRIP;
    case PieceKind::LineLoop: return GL_LINE_LOOP;
    case PieceKind::LineSegments: return GL_LINES;
    case PieceKind::Points: return GL_POINTS;
    default: return material_in(batch).wireframe ? GL_LINES : GL_TRIANGLES;
    }
}

void set_side(const Batch& batch, ObjectMaterial::Side side) {
    set_enabled(GL_CULL_FACE, side != ObjectMaterial::Side::Both);
    glCullFace(side == ObjectMaterial::Side::Back ? GL_FRONT : GL_BACK);
    glFrontFace(batch.is_mirrored ? GL_CW : GL_CCW);
}

void set_blending(const Batch& batch) {
    const ObjectMaterial& material = material_in(batch);
    // An opaque material that only its entity's colour thins must not hide what is drawn behind it later.
    const bool is_thinned = batch.is_blended && material.blending == Blending::Opaque;
    glDepthMask(material.depth_write && material.depth_test && !is_thinned ? GL_TRUE : GL_FALSE);
    glDepthFunc(material.depth_test ? GL_LEQUAL : GL_ALWAYS);
    switch (material.blending) {
    case Blending::Additive: blend_with(GL_SRC_ALPHA, GL_ONE); break;
    case Blending::Subtractive: blend_with(GL_ZERO, GL_ONE_MINUS_SRC_COLOR); break;
    case Blending::Multiply: blend_with(GL_ZERO, GL_SRC_COLOR); break;
    default: blend_with(); break;
    }
    set_enabled(GL_BLEND, batch.is_blended);
}

void set_material(Program& program, const ObjectMaterial& material, float alpha_test) {
    const auto color = [](Vec3 given) { return glm::clamp(to_glm(given), 0.0F, 1e3F); };
    const auto fraction = [](float given) { return std::clamp(given, 0.0F, 1.0F); };
    program.set("base_color", {color(material.color), fraction(material.opacity)});
    program.set("emissive", {color(material.emissive), 0});
    const glm::vec2 bumps = glm::clamp(glm::vec2{material.normal_scale[0], material.normal_scale[1]}, -1e3F, 1e3F);
    program.set("finish", glm::vec4{fraction(material.roughness), fraction(material.metalness), bumps});
    program.set("coverage", glm::vec4{fraction(alpha_test), material.blending != Blending::Opaque,
                                      material.blending == Blending::Additive, 0});
    program.set("sizing", glm::vec4{std::clamp(material.point_size, 0.0F, farthest), material.size_attenuation, 0, 0});
}

void upload_joints(const GlTexture& texture, std::span<const Affine> joints) {
    constexpr std::size_t per_row = mesh_shader::joints_per_row;
    const auto full_rows = static_cast<GLsizei>(joints.size() / per_row);
    const auto rest = joints.last(joints.size() % per_row);
    glActiveTexture(GL_TEXTURE0 + mesh_shader::JointUnit);
    glBindTexture(GL_TEXTURE_2D, texture.name());
    set_sampling(GL_TEXTURE_2D, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, per_row * 3, full_rows + (rest.empty() ? 0 : 1), 0, GL_RGBA, GL_FLOAT,
                 nullptr);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, per_row * 3, full_rows, GL_RGBA, GL_FLOAT, joints.data());
    if (rest.empty()) return;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, full_rows, static_cast<GLsizei>(rest.size() * 3), 1, GL_RGBA, GL_FLOAT,
                    rest.data());
}

} // namespace

MeshPainter::MeshPainter(Device& device, Uploads& uploads, const Frame& frame, bool is_foggy)
    : device_(device), uploads_(uploads), frame_(frame), is_foggy_(is_foggy) {
    if (!frame.list.joints().empty()) upload_joints(device.joints, frame.list.joints());
}

void MeshPainter::draw_shadows(ShadowMap& maps) {
    const Cascades& cascades = frame_.list.cascades();
    glDisable(GL_BLEND);
    glDepthFunc(GL_LESS);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0.5F, 0);
    for (std::size_t layer = 0; layer < cascades.list.size(); ++layer) {
        maps.begin_layer(cascades.side, Cascades::most, static_cast<GLint>(layer));
        const glm::mat4 projection = cascades.to_clip(cascades.list[layer]);
        for (const Batch& batch : frame_.list.batches()) {
            if (batch.casters[layer].empty()) continue;
            set_side(batch, batch.is_closed ? ObjectMaterial::Side::Front : ObjectMaterial::Side::Both);
            draw_silhouette({&batch, batch.casters[layer]}, projection);
        }
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glActiveTexture(GL_TEXTURE0 + mesh_shader::ShadowUnit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, maps.texture());
}

void MeshPainter::draw_outlined() {
    begin_overlay(GL_ALWAYS);
    glDisable(GL_BLEND);
    for (const Batch& batch : frame_.list.batches()) {
        if (!batch.outlined.empty()) draw_silhouette({&batch, batch.outlined}, frame_.eye.to_clip);
    }
}

void MeshPainter::draw(std::span<const Run> runs) {
    for (const Run& run : runs) {
        const ObjectMaterial& material = material_in(*run.batch);
        set_side(*run.batch, material.side);
        set_blending(*run.batch);
        submit(run, shading_of(*run.batch), frame_.eye.to_clip, material.alpha_test);
    }
}

std::uint32_t MeshPainter::shading_of(const Batch& batch) const {
    const Piece& piece = batch.piece;
    const ObjectMaterial& material = material_in(batch);
    std::uint32_t variant = placing_of(piece) | paint_of(batch);
    if (material.alpha_test > 0) variant |= mesh_shader::Cutout;
    if (is_foggy_) variant |= mesh_shader::Foggy;

    const bool has_faces = primitive_of(batch) == GL_TRIANGLES;
    if (material.shading == ObjectMaterial::Shading::Basic || (!has_faces && !piece.geometry->normals)) return variant;
    variant |= mesh_shader::Lit | maps_of(batch, ~0U);
    if (has_faces && (material.flat_shading || !piece.geometry->normals)) variant |= mesh_shader::Flat;
    if (piece.receives_shadow && !frame_.list.cascades().list.empty()) variant |= mesh_shader::Shadowed;
    if (!frame_.lighting.lamps().empty()) variant |= mesh_shader::Lamps;
    return variant;
}

void MeshPainter::draw_silhouette(const Run& run, const glm::mat4& projection) {
    const ObjectMaterial& material = material_in(*run.batch);
    const std::uint32_t paint = paint_of(*run.batch);
    // The clear parts of a blended leaf are no part of its shape.
    const bool is_patchy = paint != 0 && material.blending == Blending::Alpha;
    const float alpha_test = std::max(material.alpha_test, is_patchy ? material.opacity / 2 : 0);
    const std::uint32_t cutout = alpha_test > 0 ? paint | mesh_shader::Cutout : 0U;
    submit(run, mesh_shader::Silhouette | placing_of(run.batch->piece) | cutout, projection, alpha_test);
}

void MeshPainter::submit(const Run& run, std::uint32_t variant, const glm::mat4& projection, float alpha_test) {
    Program* program = device_.shaders.use(mesh_shader::source(), variant);
    if (program == nullptr) return;
    program->set("projection", projection);
    set_material(*program, material_in(*run.batch), alpha_test);
    bind_maps(*program, material_in(*run.batch), variant);
    bind_attributes(run, variant);
    call(run);
}

void MeshPainter::bind_maps(Program& program, const ObjectMaterial& material, std::uint32_t variant) {
    if (variant % mesh_shader::HasUvs == 0) return;
    std::array<glm::vec4, std::size_t{ObjectMaterial::MapCount} * 2> rows{};
    for (std::size_t map = 0; map < ObjectMaterial::MapCount; ++map) {
        if ((variant & bit_of_map(map)) == 0) continue;
        glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(map));
        uploads_.bind(*material.maps[map]);
        const std::array<float, 6>& uv = material.maps[map]->uv_transform;
        rows[map * 2] = {uv[0], uv[1], uv[2], 0};
        rows[(map * 2) + 1] = {uv[3], uv[4], uv[5], 0};
    }
    program.set("uv_rows", rows);
}

void MeshPainter::bind_attributes(const Run& run, std::uint32_t variant) {
    using namespace mesh_shader;
    device_.reset_attributes();
    const auto feed = [this](GLuint attribute, const std::shared_ptr<const ObjectAttribute>& values) {
        uploads_.bind(values);
        glEnableVertexAttribArray(attribute);
        glVertexAttribPointer(attribute, static_cast<GLint>(values->width), GL_FLOAT, GL_FALSE, 0, nullptr);
        glVertexAttribDivisor(attribute, 0);
    };
    const Piece& piece = run.batch->piece;
    feed(Position, piece.geometry->positions);
    if ((variant & (Lit | Flat)) == Lit) feed(Normal, piece.geometry->normals);
    if ((variant & HasUvs) != 0) feed(Uv, piece.geometry->uvs);
    if ((variant & HasColors) != 0) feed(Attribute::Color, piece.geometry->colors);
    if ((variant & Skinned) != 0) {
        feed(Joints, piece.skin->joints);
        feed(Weights, piece.skin->weights);
    }

    device_.stream(run.instances);
    for (GLuint part = 0; part < 3; ++part) {
        feed_instances(Attribute::Space + part, 4, GL_FLOAT, sizeof(Instance),
                       offsetof(Instance, space) + (part * sizeof(glm::vec4)));
    }
    feed_instances(InstanceTint, 4, GL_UNSIGNED_SHORT, sizeof(Instance), offsetof(Instance, tint));
    feed_instances(FirstJoint, 1, GL_FLOAT, sizeof(Instance), offsetof(Instance, first_joint));
}

void MeshPainter::call(const Run& run) {
    const Piece& piece = run.batch->piece;
    const GLenum primitive = primitive_of(*run.batch);
    const auto instances = static_cast<GLsizei>(run.instances.size());
    const auto count = static_cast<GLsizei>(piece.draw->count);
    const std::size_t offset = piece.draw->first * sizeof(std::uint32_t);
    if (primitive == GL_LINES && piece.kind != PieceKind::LineSegments) {
        uploads_.bind_edges(*piece.geometry);
        glDrawElementsInstanced(primitive, count * 2, GL_UNSIGNED_INT, buffer_offset(offset * 2), instances);
    } else if (piece.geometry->indices) {
        uploads_.bind_indices(*piece.geometry);
        glDrawElementsInstanced(primitive, count, GL_UNSIGNED_INT, buffer_offset(offset), instances);
    } else {
        glDrawArraysInstanced(primitive, static_cast<GLint>(piece.draw->first), count, instances);
    }
    ++device_.stats.draw_calls;
    if (primitive == GL_TRIANGLES) device_.stats.triangles += run.instances.size() * (piece.draw->count / 3);
}

} // namespace troupe::rendering
