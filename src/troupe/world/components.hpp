#pragma once

#include "troupe/base/asset_ref.hpp"
#include "troupe/base/math.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace troupe {

class TypeRegistry;
struct ModelData;

/// On every entity, as are `Transform` and `Layer`.
struct Node {
    /// Need not be unique.
    std::string name;
    bool visible = true;

    bool operator==(const Node&) const = default;
};

struct Layer {
    std::uint32_t index = 0;

    bool operator==(const Layer&) const = default;
};

/// sRGB, each from 0 to 1.
struct Color {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;

    bool operator==(const Color&) const = default;
};

enum class Shape : std::uint8_t { Cube, Sphere, Plane, Capsule, Cylinder, Cone, Torus };

struct MeshRenderer {
    Shape shape = Shape::Cube;
    /// Drawn in place of `shape`. `AssetModule` gives it its RON form.
    std::optional<AssetRef<ModelData>> mesh;
    Color color;

    bool operator==(const MeshRenderer&) const = default;
};

/// Declares `Transform` and the components above. `App` does this for its own registry.
void declare_components(TypeRegistry& types);

} // namespace troupe
