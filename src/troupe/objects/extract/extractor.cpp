#include "troupe/objects/extract/extractor.hpp"

#include <algorithm>
#include <format>
#include <unordered_set>

namespace troupe::objects {
namespace {

using js::Value;
using Kind = ObjectNode::Kind;

constexpr std::size_t most_nodes = 250'000;
constexpr std::size_t most_levels = 1'000;
constexpr std::size_t most_materials = 4'096;

bool is_drawn(Kind kind) {
    return kind != Kind::Group && kind != Kind::Light;
}

Matrix compose(const Point& at, const std::array<double, 4>& turn, const Point& scale) {
    const auto [x, y, z, w] = turn;
    const auto [sx, sy, sz] = scale;
    return {{(1 - (2 * ((y * y) + (z * z)))) * sx, 2 * ((x * y) + (w * z)) * sx, 2 * ((x * z) - (w * y)) * sx, 0,
             2 * ((x * y) - (w * z)) * sy, (1 - (2 * ((x * x) + (z * z)))) * sy, 2 * ((y * z) + (w * x)) * sy, 0,
             2 * ((x * z) + (w * y)) * sz, 2 * ((y * z) - (w * x)) * sz, (1 - (2 * ((x * x) + (y * y)))) * sz, 0, at[0],
             at[1], at[2], 1}};
}

} // namespace

void Extractor::read(Subtree& subtree, const Value& anchor, const Matrix& world) {
    std::vector<ObjectNode>& nodes = subtree.tree.nodes;
    has_changed_ = subtree.tree.version == 0;
    world_ = world;
    has_moved_ = std::exchange(subtree.world, world) != world;
    if (has_moved_) write_matrix(anchor, reader_.keys.matrix_world, world);
    stock_update_ = anchor[reader_.keys.update_matrix_world].identity();
    levels_.clear();
    descend(anchor, std::nullopt, {}, true);
    std::uint32_t count = 0;
    while (!levels_.empty()) {
        Level& level = levels_.back();
        if (level.next == level.count) {
            levels_.pop_back();
            continue;
        }
        const Value source = level.children.item(level.next++);
        if (count == most_nodes) {
            reader_.engine.raise("NodeLimit",
                                 std::format("the nodes of one object passed the limit of {}", most_nodes));
        }
        if (count == nodes.size()) {
            nodes.emplace_back();
            subtree.mirrors.emplace_back();
            has_changed_ = true;
        }
        const Matrix matrix = read_node(nodes[count], subtree.mirrors[count], source, level);
        descend(source, count, matrix, nodes[count].visible);
        ++count;
    }
    has_changed_ = has_changed_ || count != nodes.size();
    nodes.resize(count);
    subtree.mirrors.resize(count);
    read_lights(subtree);
    reader_.displaced.clear();
    if (!has_changed_) return;

    subtree.tree.version = reader_.host.new_id();
    std::size_t bytes = 0;
    for (const ObjectNode& node : nodes) {
        bytes += sizeof(ObjectNode) + sizeof(NodeMirror) + (node.draws.size() * sizeof(ObjectDraw));
    }
    subtree.charge.note(reader_.engine, bytes);
}

void Extractor::descend(const Value& parent, std::optional<std::uint32_t> node, const Matrix& matrix, bool is_visible) {
    Value children = parent[reader_.keys.children];
    const std::uint32_t count = count_within(children[reader_.keys.length].to_number(0), most_nodes + 1);
    if (count == 0) return;
    if (levels_.size() == most_levels) {
        reader_.engine.raise("NodeLimit", std::format("the depth of one object's nodes passed the limit of {}; is a "
                                                      "node its own ancestor?",
                                                      most_levels));
    }
    levels_.push_back({std::move(children), count, 0, node, matrix, is_visible});
}

void Extractor::classify(NodeMirror& mirror, const Value& source) const {
    using Light = ObjectLight::Kind;
    constexpr std::array shapes{
        std::pair{"isMesh", Kind::Mesh},         std::pair{"isLineSegments", Kind::LineSegments},
        std::pair{"isLineLoop", Kind::LineLoop}, std::pair{"isLine", Kind::LineStrip},
        std::pair{"isPoints", Kind::Points},     std::pair{"isSprite", Kind::Sprite},
        std::pair{"isLight", Kind::Light}};
    constexpr std::array lights{std::pair{"isAmbientLight", Light::Ambient}, std::pair{"isLightProbe", Light::Ambient},
                                std::pair{"isHemisphereLight", Light::Hemisphere},
                                std::pair{"isDirectionalLight", Light::Directional},
                                std::pair{"isSpotLight", Light::Spot}};
    const auto first_of = [&](const auto& kinds, auto otherwise) {
        const auto found = std::ranges::find_if(kinds, [&](const auto& kind) { return source[kind.first].is_true(); });
        return found != kinds.end() ? found->second : otherwise;
    };
    mirror.kind = first_of(shapes, Kind::Group);
    if (mirror.kind == Kind::Light) mirror.light = first_of(lights, Light::Point);
    mirror.is_instanced = source["isInstancedMesh"].is_true();
    mirror.places_itself = source[reader_.keys.update_matrix_world].identity() != stock_update_;
    if (source["isBatchedMesh"].is_true()) {
        reader_.host.warn_once("a `BatchedMesh` is not drawn; use an `InstancedMesh` for each geometry");
        mirror.kind = Kind::Group;
    }
    mirror.source = source;
}

Matrix Extractor::local_matrix(const Value& source) const {
    const Keys& keys = reader_.keys;
    if (source[keys.matrix_auto_update].is_true()) {
        if (!source[keys.pivot].is_object()) {
            const auto point = [&](const Value& vector, double absent) {
                return Point{vector[keys.x].to_number(absent), vector[keys.y].to_number(absent),
                             vector[keys.z].to_number(absent)};
            };
            const Value turn = source[keys.quaternion];
            return compose(point(source[keys.position], 0),
                           {turn[keys.qx].to_number(0), turn[keys.qy].to_number(0), turn[keys.qz].to_number(0),
                            turn[keys.qw].to_number(1)},
                           point(source[keys.scale], 1));
        }
        if (const Value update = source[keys.update_matrix]; update.is_function()) update.call(source);
    }
    Matrix matrix;
    const Value elements = source[keys.matrix][keys.elements];
    for (std::uint32_t at = 0; at < 16; ++at) matrix.elements[at] = elements.item(at).to_number(matrix.elements[at]);
    return matrix;
}

void Extractor::write_matrix(const Value& source, JSAtom key, const Matrix& matrix) const {
    const Value elements = source[key][reader_.keys.elements];
    if (!elements.is_object()) return;
    for (std::uint32_t at = 0; at < 16; ++at) elements.set_item(at, Value::number(matrix.elements[at]));
}

Matrix Extractor::read_node(ObjectNode& node, NodeMirror& mirror, const Value& source, const Level& parent) {
    constexpr std::size_t longest_name = 256;
    const Keys& keys = reader_.keys;
    const bool is_new = mirror.source.identity() != source.identity();
    if (is_new) classify(mirror, source);
    if (mirror.places_itself) {
        const Value update = source[keys.update_matrix_world];
        if (update.is_function()) update.call(source, {JS_TRUE});
    }
    if (Value name = source[keys.name]; name.identity() != mirror.name.identity()) {
        const std::string text = name.is_string() ? name.to_string() : "";
        reader_.engine.require(reader_.engine.meter().charge(text.size() / longest_name));
        assign(node.name, text.substr(0, longest_name));
        mirror.name = std::move(name);
    }

    const Matrix local = local_matrix(source);
    Matrix matrix = parent.matrix * local;
    const bool is_finite = std::ranges::all_of(matrix.elements, fits_float);
    if (!is_finite) {
        reader_.host.warn_once("a node is hidden, as its position, rotation or scale is not finite");
        matrix = parent.matrix;
    }
    std::array<float, 16> narrow{};
    std::ranges::transform(matrix.elements, narrow.begin(), [](double part) { return static_cast<float>(part); });
    if (is_finite && (is_new || has_moved_ || narrow != node.matrix)) {
        write_matrix(source, keys.matrix, local);
        write_matrix(source, keys.matrix_world, world_ * matrix);
    }

    assign(node.kind, mirror.kind);
    assign(node.parent, parent.node);
    assign(node.matrix, narrow);
    assign(node.visible, parent.is_visible && is_finite && !source[keys.visible].is_false());
    assign(node.casts_shadow, source[keys.cast_shadow].is_true());
    assign(node.receives_shadow, source[keys.receive_shadow].is_true());
    assign(node.render_order, reader_.number(source[keys.render_order], 0));
    read_draws(node, mirror);
    assign(node.instances, read_instances(mirror));
    return matrix;
}

void Extractor::read_draws(ObjectNode& node, NodeMirror& mirror) {
    const Keys& keys = reader_.keys;
    geometries_.read(mirror.geometry, is_drawn(mirror.kind) ? mirror.source[keys.geometry] : Value{});
    const Value material = mirror.geometry ? mirror.source[keys.material] : Value{};
    const bool is_list = material.is_object() && JS_IsArray(material.context(), material.raw()) > 0;
    const std::uint32_t count =
        is_list ? count_within(material[keys.length].to_number(0), most_materials) : (material.is_object() ? 1 : 0);
    while (mirror.materials.size() > count) {
        reader_.displaced.push_back(std::move(mirror.materials.back()));
        mirror.materials.pop_back();
    }
    mirror.materials.resize(count);
    if (is_list) reader_.engine.require(reader_.engine.meter().charge(count));
    for (std::uint32_t index = 0; index < count; ++index) {
        materials_.read(mirror.materials[index], is_list ? material.item(index) : material);
    }

    draws_.clear();
    const auto draw = [&](const GeometryMirror::Range& range) {
        if (range.count == 0 || range.material >= count || !mirror.materials[range.material]) return;
        draws_.push_back({range.first, range.count, mirror.materials[range.material]->plain});
    };
    if (is_list) {
        std::ranges::for_each(geometries_.groups_of(*mirror.geometry), draw);
    } else if (mirror.geometry) {
        draw(mirror.geometry->range);
    }
    assign(node.draws, draws_);
    assign(node.geometry, mirror.geometry ? mirror.geometry->plain : nullptr);
}

std::optional<ObjectInstances> Extractor::read_instances(NodeMirror& mirror) {
    if (!mirror.is_instanced && !mirror.instance_matrices) return std::nullopt;
    const Keys& keys = reader_.keys;
    const Value source = mirror.is_instanced ? mirror.source : Value{};
    ObjectInstances instances{.matrices = geometries_.read(mirror.instance_matrices, source[keys.instance_matrix]),
                              .colors = geometries_.read(mirror.instance_colors, source[keys.instance_color])};
    if (!mirror.is_instanced) return std::nullopt;
    if (!instances.matrices || instances.matrices->width != 16) {
        reader_.engine.raise("BadGeometry", "an `instanceMatrix` must have sixteen numbers for each instance");
    }
    instances.count = count_within(source[keys.count].to_number(0), instances.matrices->count());
    if (instances.colors && (instances.colors->width < 3 || instances.colors->count() < instances.count)) {
        reader_.host.warn_once("an `instanceColor` is left out, as it does not have a colour for each instance");
        instances.colors = nullptr;
    }
    return instances;
}

/// After the walk, since a light's target may be any node.
void Extractor::read_lights(Subtree& subtree) {
    const Keys& keys = reader_.keys;
    std::vector<ObjectNode>& nodes = subtree.tree.nodes;
    std::unordered_map<const void*, const ObjectNode*> by_source;
    const auto place_of = [&](const Value& target) -> Vec3 {
        if (!target.is_object()) return {};
        if (by_source.empty()) {
            for (std::size_t at = 0; at < nodes.size(); ++at)
                by_source[subtree.mirrors[at].source.identity()] = &nodes[at];
        }
        if (const auto found = by_source.find(target.identity()); found != by_source.end()) {
            return {found->second->matrix[12], found->second->matrix[13], found->second->matrix[14]};
        }
        const Value at = target[keys.position];
        return {reader_.number(at[keys.x], 0), reader_.number(at[keys.y], 0), reader_.number(at[keys.z], 0)};
    };
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        std::optional<ObjectLight> light;
        if (const NodeMirror& mirror = subtree.mirrors[index]; mirror.kind == Kind::Light) {
            const Value& source = mirror.source;
            light = ObjectLight{.kind = mirror.light,
                                .color = reader_.color(source[keys.color], 1),
                                .ground_color = reader_.color(source[keys.ground_color], 0),
                                .intensity = reader_.number(source[keys.intensity], 1),
                                .range = reader_.number(source[keys.distance], 0),
                                .decay = reader_.number(source[keys.decay], 2),
                                .angle = reader_.number(source[keys.angle], 0),
                                .penumbra = reader_.number(source[keys.penumbra], 0),
                                .target = place_of(source[keys.target])};
        }
        assign(nodes[index].light, light);
    }
}

std::vector<Value> Extractor::release(Subtree& subtree) {
    std::vector<Value> resources;
    std::unordered_set<const Mirror*> seen;
    const auto add = [&](const auto& mirror) {
        const bool is_new = mirror && seen.insert(mirror.get()).second;
        if (is_new) resources.push_back(mirror->source);
        return is_new;
    };
    for (const NodeMirror& node : subtree.mirrors) {
        add(node.geometry);
        for (const auto& material : node.materials) {
            if (!add(material)) continue;
            std::ranges::for_each(material->maps, add);
            std::ranges::for_each(material->other_textures, add);
        }
    }
    subtree.mirrors = std::vector<NodeMirror>{};
    subtree.tree = {};
    subtree.world = {};
    subtree.charge.give_back();
    // A read that was cut short leaves these.
    reader_.displaced.clear();
    levels_.clear();
    std::erase_if(resources, [this](const Value& resource) {
        return geometries_.held().contains(resource) || materials_.held().contains(resource) ||
               textures_.held().contains(resource);
    });
    return resources;
}

} // namespace troupe::objects
