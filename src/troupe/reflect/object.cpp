#include "troupe/reflect/object.hpp"

#include <new>
#include <utility>

namespace troupe {

Object::Object(const TypeInfo& type)
    : type_(&type), data_(::operator new(type.size, std::align_val_t{type.alignment})) {
    try {
        type.construct(data_);
    } catch (...) {
        ::operator delete(data_, std::align_val_t{type.alignment});
        throw;
    }
}

Object::Object(const TypeInfo& type, const void* original) : Object(type) {
    type.copy(data_, original);
}

Object::Object(Object&& other) noexcept : type_(other.type_), data_(std::exchange(other.data_, nullptr)) {}

Object& Object::operator=(Object other) noexcept {
    std::swap(type_, other.type_);
    std::swap(data_, other.data_);
    return *this;
}

Object::~Object() {
    if (data_ == nullptr) return;
    type_->destroy(data_);
    ::operator delete(data_, std::align_val_t{type_->alignment});
}

} // namespace troupe
