#pragma once

#include "troupe/reflect/type_info.hpp"

#include <cstddef>
#include <vector>

namespace troupe::detail {

/// A growing list of values of one reflected type. Growth moves nothing, and it does not need the type's registry.
class ValueColumn {
public:
    explicit ValueColumn(const TypeInfo& type) : ops_(type.ops), stride_(type.size), alignment_(type.alignment) {}
    ~ValueColumn();
    ValueColumn(const ValueColumn&) = delete;
    ValueColumn& operator=(const ValueColumn&) = delete;

    [[nodiscard]] const TypeOps& ops() const { return ops_; }
    [[nodiscard]] void* at(std::size_t index) const {
        return pages_[index / page_size] + (index % page_size * stride_);
    }

    /// Appends a default value.
    void* append();
    /// Moves the last value into its place.
    void swap_remove(std::size_t index);

private:
    static constexpr std::size_t page_size = 256;

    TypeOps ops_;
    std::size_t stride_;
    std::size_t alignment_;
    std::vector<std::byte*> pages_;
    std::size_t size_ = 0;
};

} // namespace troupe::detail
