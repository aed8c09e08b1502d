#pragma once

#include "troupe/reflect/type_info.hpp"

namespace troupe {

/// Owns one value of a type that is known only at run time. It must not outlive the type's registry.
class Object {
public:
    /// A default value.
    explicit Object(const TypeInfo& type);
    /// A copy of `original`.
    Object(const TypeInfo& type, const void* original);
    Object(const Object& other) : Object(*other.type_, other.data_) {}
    /// Leaves `other` fit only to be assigned to or destroyed.
    Object(Object&& other) noexcept;
    Object& operator=(Object other) noexcept;
    ~Object();

    [[nodiscard]] const TypeInfo& type() const { return *type_; }
    [[nodiscard]] void* data() { return data_; }
    [[nodiscard]] const void* data() const { return data_; }

private:
    const TypeInfo* type_;
    void* data_;
};

} // namespace troupe
