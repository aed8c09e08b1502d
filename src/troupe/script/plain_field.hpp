#pragma once

#include "troupe/reflect/type_info.hpp"
#include "troupe/vm/value.hpp"

#include <cstddef>
#include <optional>
#include <string_view>

namespace troupe {
class TypeRegistry;
}

namespace troupe::script {

/// Where something lies in every component of a type.
struct FieldBytes {
    const TypeInfo* component = nullptr;
    std::size_t offset = 0;
    std::size_t size = 0;
};

/// A bool, number, `Vec3` or `Color` that lies at one offset in every component of its type, so that lanes can reach it
/// with no reflection. It gives and takes what `get_reflected` and `set_reflected` do, or declines.
class PlainField {
public:
    /// Nothing unless `Component.field[.more]` names one.
    [[nodiscard]] static std::optional<PlainField> find(const TypeRegistry& types, std::string_view path);

    [[nodiscard]] const FieldBytes& bytes() const { return bytes_; }
    /// Whether copying its bytes is all that a write to it does.
    [[nodiscard]] bool is_writable() const { return is_writable_; }

    /// The part of it that setting `value` changes: three numbers leave a colour's alpha as it was.
    [[nodiscard]] PlainField changed_by(const vm::Value& value) const;

    [[nodiscard]] std::optional<vm::Value> read(const void* component) const;
    /// Writes its bytes, unless it is false.
    [[nodiscard]] bool encode(const vm::Value& value, std::byte* bytes) const;

private:
    FieldBytes bytes_;
    /// `Struct` stands for a `Vec3`, unless it is a colour.
    TypeKind kind_ = TypeKind::Bool;
    bool is_color_ = false;
    bool is_writable_ = true;
};

} // namespace troupe::script
