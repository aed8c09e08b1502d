#pragma once

#include "troupe/vm/lanes/mask.hpp"
#include "troupe/vm/literals.hpp"
#include "troupe/vm/string.hpp"

#include <array>
#include <cstring>

namespace troupe::vm {

/// How a run of values is laid out, in a chunk's columns and in lane registers.
enum class Layout : std::uint8_t {
    Unit,
    Bool,
    Int,
    Float,
    /// Three arrays: the x parts, the y and the z.
    Vec3,
    Entity,
    /// The addresses of interned strings.
    Literal,
    /// Whole values.
    Boxed,
    /// No cells of its own: each item or entry is laid out apart. See record.hpp.
    Record,
};

[[nodiscard]] constexpr std::size_t parts_of(Layout layout) {
    if (layout == Layout::Vec3) return 3;
    return layout == Layout::Unit || layout == Layout::Record ? 0 : 1;
}

/// The bytes of one row in one part.
[[nodiscard]] constexpr std::size_t width_of(Layout layout) {
    constexpr std::array<std::uint8_t, 9> widths{0, 1, 8, 8, 4, 8, sizeof(Object*), sizeof(Value), 0};
    return widths[static_cast<std::size_t>(layout)];
}

[[nodiscard]] constexpr Layout layout_of(Type type) {
    switch (type) {
    case Type::Unit: return Layout::Unit;
    case Type::Bool: return Layout::Bool;
    case Type::Int: return Layout::Int;
    case Type::Float: return Layout::Float;
    case Type::Vec3: return Layout::Vec3;
    case Type::Entity: return Layout::Entity;
    default: return Layout::Boxed;
    }
}

/// The narrowest layout that holds `value`.
[[nodiscard]] inline Layout layout_of(const Value& value, const Literals& literals) {
    if (value.tag() != 0) return Layout::Boxed;
    // Comparing longer strings costs operations, which comparing addresses would not charge.
    return literals.is_interned(value) && value.as<String>().is_short() ? Layout::Literal : layout_of(value.type());
}

/// A view of `lane_count` values in some layout. It owns nothing, and counts no references.
struct Cells {
    Layout layout = Layout::Unit;
    std::array<std::byte*, 3> parts{};

    template <class T>
    [[nodiscard]] T* part(std::size_t index = 0) const {
        return reinterpret_cast<T*>(parts[index]);
    }

    [[nodiscard, gnu::always_inline]] Value get(std::size_t row) const {
        switch (layout) {
        case Layout::Unit:
        case Layout::Record: break;
        case Layout::Bool: return Value::boolean(part<std::uint8_t>()[row] != 0);
        case Layout::Int: return Value::integer(part<std::int64_t>()[row]);
        case Layout::Float: return Value::number(part<double>()[row]);
        case Layout::Vec3: return Value::vec3({part<float>(0)[row], part<float>(1)[row], part<float>(2)[row]});
        case Layout::Entity: return Value::entity(part<Entity>()[row]);
        case Layout::Literal: return Value::adopt(part<const Object*>()[row]);
        case Layout::Boxed: return part<Value>()[row];
        }
        return {};
    }

    /// `value` must fit the layout.
    [[gnu::always_inline]] void put(std::size_t row, const Value& value) const {
        switch (layout) {
        case Layout::Unit:
        case Layout::Record: break;
        case Layout::Bool: part<std::uint8_t>()[row] = value.as_bool() ? 1 : 0; break;
        case Layout::Int: part<std::int64_t>()[row] = value.as_int(); break;
        case Layout::Float: part<double>()[row] = value.as_float(); break;
        case Layout::Vec3:
            part<float>(0)[row] = value.as_vec3().x;
            part<float>(1)[row] = value.as_vec3().y;
            part<float>(2)[row] = value.as_vec3().z;
            break;
        case Layout::Entity: part<Entity>()[row] = value.as_entity(); break;
        case Layout::Literal: part<const Object*>()[row] = value.object(); break;
        case Layout::Boxed:
            std::memcpy(parts[0] + (row * sizeof value), static_cast<const void*>(&value), sizeof value);
            break;
        }
    }

    /// Puts `value` in every row.
    void fill(const Value& value) const {
        put(0, value);
        for (std::size_t index = 0; index < parts_of(layout); ++index) {
            switch (width_of(layout)) {
            case 1: repeat<1>(parts[index]); break;
            case 4: repeat<4>(parts[index]); break;
            case 8: repeat<8>(parts[index]); break;
            default: repeat<sizeof(Value)>(parts[index]);
            }
        }
    }

    /// Stale bits could read as subnormal floats, which are very slow to compute with even in an idle lane.
    void zero() const {
        for (std::size_t index = 0; index < parts_of(layout); ++index)
            std::memset(parts[index], 0, width_of(layout) * lane_count);
    }

private:
    template <std::size_t Width>
    static void repeat(std::byte* bytes) {
        std::array<std::byte, Width> first;
        std::memcpy(first.data(), bytes, Width);
        for (std::size_t row = 0; row < lane_count; ++row) std::memcpy(bytes + (row * Width), first.data(), Width);
    }
};

} // namespace troupe::vm
