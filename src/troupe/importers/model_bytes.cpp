#include "troupe/importers/model_bytes.hpp"

#include <cstring>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <type_traits>

namespace troupe::importers {
namespace {

// Structured bindings, so that a field which is added but not listed here fails to compile.
auto fields_of(ModelImport& value) {
    auto& [model, error, files] = value;
    return std::tie(model, error, files);
}
auto fields_of(ModelData& value) {
    auto& [nodes, parts, materials, images, clips, warnings] = value;
    return std::tie(nodes, parts, materials, images, clips, warnings);
}
auto fields_of(ModelNode& value) {
    auto& [name, parent, transform, parts] = value;
    return std::tie(name, parent, transform, parts);
}
auto fields_of(Transform& value) {
    auto& [translation, rotation, scale] = value;
    return std::tie(translation, rotation, scale);
}
auto fields_of(ModelJoint& value) {
    auto& [node, inverse_bind] = value;
    return std::tie(node, inverse_bind);
}
auto fields_of(ModelPart& value) {
    auto& [mesh, material, joints] = value;
    return std::tie(mesh, material, joints);
}
auto fields_of(MeshData& value) {
    auto& [positions, normals, uvs, colors, joints, weights, indices] = value;
    return std::tie(positions, normals, uvs, colors, joints, weights, indices);
}
auto fields_of(ModelMaterial& value) {
    auto& [name, color, emissive, metallic, roughness, image, alpha, cutoff, double_sided, glow, normals, finish,
           occlusion, is_smooth] = value;
    return std::tie(name, color, emissive, metallic, roughness, image, alpha, cutoff, double_sided, glow, normals,
                    finish, occlusion, is_smooth);
}
auto fields_of(ImageData& value) {
    auto& [width, height, rgba] = value;
    return std::tie(width, height, rgba);
}
auto fields_of(ModelClip& value) {
    auto& [name, seconds, tracks] = value;
    return std::tie(name, seconds, tracks);
}
auto fields_of(ModelTrack& value) {
    auto& [node, translation, rotation, scale] = value;
    return std::tie(node, translation, rotation, scale);
}
template <class T>
auto fields_of(ModelCurve<T>& value) {
    auto& [times, values, steps] = value;
    return std::tie(times, values, steps);
}

struct Writer {
    std::string bytes;

    void expect(std::size_t /*items*/) const {}
    void pass(const void* data, std::size_t size) { bytes.append(static_cast<const char*>(data), size); }
};

struct Reader {
    std::string_view bytes;

    /// Each item takes at least a byte.
    void expect(std::size_t items) const {
        if (items > bytes.size()) throw std::out_of_range{"the reader of models sent too little"};
    }
    void pass(void* data, std::size_t size) {
        expect(size);
        std::memcpy(data, bytes.data(), size);
        bytes.remove_prefix(size);
    }
};

/// Whether it is made of numbers alone, with no padding that would be sent unset.
template <class T>
constexpr bool is_packed = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <class T, std::size_t Size>
constexpr bool is_packed<std::array<T, Size>> = is_packed<T>;
template <>
constexpr bool is_packed<Vec3> = sizeof(Vec3) == 3 * sizeof(float);
template <>
constexpr bool is_packed<Quat> = sizeof(Quat) == 4 * sizeof(float);

/// Writes `value`, or reads it, as the stream does.
template <class Stream, class T>
void transfer(Stream& stream, T& value) {
    if constexpr (is_packed<T>) {
        stream.pass(&value, sizeof value);
    } else if constexpr (requires { fields_of(value); }) {
        std::apply([&](auto&... fields) { (transfer(stream, fields), ...); }, fields_of(value));
    } else if constexpr (requires { value.has_value(); }) {
        bool is_there = value.has_value();
        transfer(stream, is_there);
        if (is_there) transfer(stream, value ? *value : value.emplace());
    } else {
        std::size_t count = value.size();
        transfer(stream, count);
        stream.expect(count);
        value.resize(count);
        if constexpr (is_packed<typename T::value_type>) {
            if (count != 0) stream.pass(value.data(), count * sizeof value[0]);
        } else {
            for (auto& item : value) transfer(stream, item);
        }
    }
}

} // namespace

std::string to_bytes(ModelImport imported) {
    Writer writer;
    transfer(writer, imported);
    return std::move(writer.bytes);
}

ModelImport from_bytes(std::string_view bytes) {
    Reader reader{bytes};
    ModelImport imported;
    transfer(reader, imported);
    return imported;
}

} // namespace troupe::importers
