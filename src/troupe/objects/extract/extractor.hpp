#pragma once

#include "troupe/objects/extract/geometries.hpp"
#include "troupe/objects/extract/materials.hpp"
#include "troupe/objects/matrix.hpp"

namespace troupe::objects {

struct NodeMirror {
    js::Value source;
    js::Value name;
    ObjectNode::Kind kind = ObjectNode::Kind::Group;
    ObjectLight::Kind light = ObjectLight::Kind::Ambient;
    bool is_instanced = false;
    /// It has an `updateMatrixWorld` of its own, as a `Box3Helper` has.
    bool places_itself = false;

    std::shared_ptr<GeometryMirror> geometry;
    std::vector<std::shared_ptr<MaterialMirror>> materials;
    std::shared_ptr<AttributeMirror> instance_matrices;
    std::shared_ptr<AttributeMirror> instance_colors;
};

/// What one object has built, and the JavaScript that each of its nodes was read from.
struct Subtree {
    ObjectTree tree;
    std::vector<NodeMirror> mirrors;
    /// The entity's, when it was last read.
    Matrix world;
    Charge charge;
};

/// Turns three.js's objects into plain data. It reads their properties itself, which is several times as fast as
/// JavaScript would.
class Extractor {
public:
    Extractor(js::Engine& engine, Host& host) : reader_{.engine = engine, .host = host} {}
    ~Extractor() { reader_.displaced.clear(); }
    Extractor(const Extractor&) = delete;
    Extractor& operator=(const Extractor&) = delete;

    /// Must come before the `read`s that follow any other JavaScript.
    void begin_pass() { ++reader_.pass; }
    /// Brings `subtree` up to date with the children of `anchor`, which is at `world`. As three.js's renderers do, it
    /// leaves each node's `matrix` and `matrixWorld` up to date too. For use within `Engine::run`.
    void read(Subtree& subtree, const js::Value& anchor, const Matrix& world);
    /// Empties `subtree`, and gives its geometries, materials and textures that no other holds.
    [[nodiscard]] std::vector<js::Value> release(Subtree& subtree);

    [[nodiscard]] std::size_t geometry_count() const { return geometries_.held().size(); }
    [[nodiscard]] std::size_t material_count() const { return materials_.held().size(); }
    [[nodiscard]] std::size_t texture_count() const { return textures_.held().size(); }
    [[nodiscard]] std::uint64_t buffers_copied() const { return reader_.buffers_copied; }

private:
    /// A node whose children are being read.
    struct Level {
        js::Value children;
        std::uint32_t count = 0;
        std::uint32_t next = 0;
        std::optional<std::uint32_t> node;
        Matrix matrix;
        bool is_visible = true;
    };

    void descend(const js::Value& parent, std::optional<std::uint32_t> node, const Matrix& matrix, bool is_visible);
    [[nodiscard]] Matrix read_node(ObjectNode& node, NodeMirror& mirror, const js::Value& source, const Level& parent);
    void classify(NodeMirror& mirror, const js::Value& source) const;
    [[nodiscard]] Matrix local_matrix(const js::Value& source) const;
    void write_matrix(const js::Value& source, JSAtom key, const Matrix& matrix) const;
    void read_draws(ObjectNode& node, NodeMirror& mirror);
    [[nodiscard]] std::optional<ObjectInstances> read_instances(NodeMirror& mirror);
    void read_lights(Subtree& subtree);

    template <class T>
    void assign(T& field, const T& value) {
        if (field == value) return;
        field = value;
        has_changed_ = true;
    }

    Reader reader_;
    Geometries geometries_{reader_};
    Textures textures_{reader_};
    Materials materials_{reader_, textures_};

    std::vector<Level> levels_;
    std::vector<ObjectDraw> draws_;
    Matrix world_;
    bool has_moved_ = false;
    bool has_changed_ = false;
    /// The identity of `Object3D`'s `updateMatrixWorld`.
    const void* stock_update_ = nullptr;
};

} // namespace troupe::objects
