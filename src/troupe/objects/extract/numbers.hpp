#pragma once

#include "troupe/objects/js/value.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <type_traits>

namespace troupe::objects {

/// Reads the items of a typed array whose type is `T`.
template <class T>
struct NumbersOf {
    const std::uint8_t* bytes = nullptr;

    [[nodiscard]] double operator[](std::size_t index) const {
        T item;
        std::memcpy(&item, bytes + (index * sizeof(T)), sizeof(T));
        return static_cast<double>(item);
    }

    /// With the range of an integer type taken as 0 to 1, or -1 to 1.
    [[nodiscard]] double normalized(std::size_t index) const {
        if constexpr (std::is_integral_v<T>) {
            return std::max((*this)[index] / static_cast<double>(std::numeric_limits<T>::max()), -1.0);
        } else {
            return (*this)[index];
        }
    }
};

/// Calls `use` with the `NumbersOf` of the right type. A texture may keep half floats in a `Uint16Array`.
template <class Use>
void with_numbers(const js::Elements& elements, bool is_half, const Use& use) {
    const std::uint8_t* bytes = elements.bytes;
    switch (elements.type) {
    case JS_TYPED_ARRAY_FLOAT32: return use(NumbersOf<float>{bytes});
    case JS_TYPED_ARRAY_FLOAT64: return use(NumbersOf<double>{bytes});
    case JS_TYPED_ARRAY_FLOAT16: return use(NumbersOf<_Float16>{bytes});
    case JS_TYPED_ARRAY_INT8: return use(NumbersOf<std::int8_t>{bytes});
    case JS_TYPED_ARRAY_INT16: return use(NumbersOf<std::int16_t>{bytes});
    case JS_TYPED_ARRAY_INT32: return use(NumbersOf<std::int32_t>{bytes});
    case JS_TYPED_ARRAY_UINT16: return is_half ? use(NumbersOf<_Float16>{bytes}) : use(NumbersOf<std::uint16_t>{bytes});
    case JS_TYPED_ARRAY_UINT32: return use(NumbersOf<std::uint32_t>{bytes});
    case JS_TYPED_ARRAY_BIG_INT64:
    case JS_TYPED_ARRAY_BIG_UINT64: return use(NumbersOf<std::int64_t>{bytes});
    default: return use(NumbersOf<std::uint8_t>{bytes});
    }
}

} // namespace troupe::objects
