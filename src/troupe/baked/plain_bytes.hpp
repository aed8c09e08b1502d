#pragma once

// Plain data as bytes, the same on every machine: numbers are little-endian, and counts and indices have 64 bits.
// Baked files are made of these, so a change here needs a new `format_version`.

#include "troupe/assets/model_data.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace troupe::baked {

static_assert(std::endian::native == std::endian::little);

// Structured bindings, so that a field which is added but not listed here fails to compile.
inline auto fields_of(ModelData& value) {
    auto& [nodes, parts, materials, images, clips, warnings] = value;
    return std::tie(nodes, parts, materials, images, clips, warnings);
}
inline auto fields_of(ModelNode& value) {
    auto& [name, parent, transform, parts] = value;
    return std::tie(name, parent, transform, parts);
}
inline auto fields_of(Transform& value) {
    auto& [translation, rotation, scale] = value;
    return std::tie(translation, rotation, scale);
}
inline auto fields_of(ModelJoint& value) {
    auto& [node, inverse_bind] = value;
    return std::tie(node, inverse_bind);
}
inline auto fields_of(ModelPart& value) {
    auto& [mesh, material, joints] = value;
    return std::tie(mesh, material, joints);
}
inline auto fields_of(MeshData& value) {
    auto& [positions, normals, uvs, colors, joints, weights, indices] = value;
    return std::tie(positions, normals, uvs, colors, joints, weights, indices);
}
inline auto fields_of(ModelMaterial& value) {
    auto& [name, color, emissive, metallic, roughness, image, alpha, cutoff, double_sided, glow, normals, finish,
           occlusion, is_smooth] = value;
    return std::tie(name, color, emissive, metallic, roughness, image, alpha, cutoff, double_sided, glow, normals,
                    finish, occlusion, is_smooth);
}
inline auto fields_of(ImageData& value) {
    auto& [width, height, rgba] = value;
    return std::tie(width, height, rgba);
}
inline auto fields_of(ModelClip& value) {
    auto& [name, seconds, tracks] = value;
    return std::tie(name, seconds, tracks);
}
inline auto fields_of(ModelTrack& value) {
    auto& [node, translation, rotation, scale] = value;
    return std::tie(node, translation, rotation, scale);
}
template <class T>
auto fields_of(ModelCurve<T>& value) {
    auto& [times, values, steps] = value;
    return std::tie(times, values, steps);
}

/// Whether it is made of numbers alone, of one size everywhere, with no padding and no bits that are invalid.
template <class T>
inline constexpr bool is_packed =
    (std::is_arithmetic_v<T> || std::is_enum_v<T>) && !std::is_same_v<T, bool> && !std::is_same_v<T, std::size_t>;
template <class T, std::size_t Size>
inline constexpr bool is_packed<std::array<T, Size>> = is_packed<T>;
template <>
inline constexpr bool is_packed<Vec3> = sizeof(Vec3) == 3 * sizeof(float);
template <>
inline constexpr bool is_packed<Quat> = sizeof(Quat) == 4 * sizeof(float);

struct ByteWriter {
    template <class T>
    void write(const T& value) {
        if constexpr (is_packed<T>) {
            append(&value, sizeof value);
        } else if constexpr (std::is_same_v<T, bool>) {
            write(static_cast<std::uint8_t>(value));
        } else if constexpr (std::is_same_v<T, std::size_t>) {
            const std::uint64_t wide = value;
            append(&wide, sizeof wide);
        } else if constexpr (requires(T& whole) { fields_of(whole); }) {
            // One list of fields serves reading and writing; nothing is changed.
            std::apply([this](const auto&... fields) { (write(fields), ...); }, fields_of(const_cast<T&>(value)));
        } else if constexpr (requires { value.has_value(); }) {
            write(value.has_value());
            if (value) write(*value);
        } else if constexpr (is_packed<typename T::value_type>) {
            write(value.size());
            append(value.data(), value.size() * sizeof value[0]);
        } else {
            write(value.size());
            for (const auto& item : value) write(item);
        }
    }

    std::string bytes;

private:
    void append(const void* data, std::size_t size) {
        if (size != 0) bytes.append(static_cast<const char*>(data), size);
    }
};

/// Throws `std::out_of_range` if the bytes end too soon, and allocates nothing for what is not there.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    /// Into a value that is as its default constructor left it.
    template <class T>
    void read(T& value) {
        if constexpr (is_packed<T>) {
            fill(&value, take(1, sizeof value));
        } else if constexpr (std::is_same_v<T, bool>) {
            value = next<std::uint8_t>() != 0;
        } else if constexpr (std::is_same_v<T, std::size_t>) {
            std::uint64_t wide = 0;
            fill(&wide, take(1, sizeof wide));
            value = static_cast<std::size_t>(std::min<std::uint64_t>(wide, SIZE_MAX));
        } else if constexpr (std::is_same_v<T, std::string_view>) {
            value = take(next<std::size_t>(), 1);
        } else if constexpr (requires { fields_of(value); }) {
            std::apply([this](auto&... fields) { (read(fields), ...); }, fields_of(value));
        } else if constexpr (requires { value.has_value(); }) {
            if (next<bool>()) read(value.emplace());
        } else if constexpr (is_packed<typename T::value_type>) {
            const std::string_view items = take(next<std::size_t>(), sizeof value[0]);
            value.resize(items.size() / sizeof value[0]);
            fill(value.data(), items);
        } else {
            for (auto left = next<std::size_t>(); left > 0; --left) read(value.emplace_back());
        }
    }

    template <class T>
    [[nodiscard]] T next() {
        T value{};
        read(value);
        return value;
    }

    [[nodiscard]] bool is_at_end() const { return rest_.empty(); }

private:
    static void fill(void* place, std::string_view bytes) {
        if (!bytes.empty()) std::memcpy(place, bytes.data(), bytes.size());
    }

    std::string_view take(std::size_t count, std::size_t size) {
        if (count > rest_.size() / size) throw std::out_of_range{"it is cut short"};
        const std::string_view taken = rest_.substr(0, count * size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view rest_;
};

} // namespace troupe::baked
