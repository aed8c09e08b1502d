#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <memory>
#include <vector>

namespace troupe::detail {

/// An array that grows a page at a time, so that items never move and growth never holds two copies.
template <class T>
class PagedArray {
public:
    /// Makes the item's page, of default items, if need be.
    T& assure(std::size_t index) {
        const std::size_t page = index / page_size;
        if (page >= pages_.size()) pages_.resize(page + 1);
        if (!pages_[page]) pages_[page] = std::make_unique<Page>();
        return (*this)[index];
    }

    [[nodiscard]] bool has_page_of(std::size_t index) const {
        return index / page_size < pages_.size() && pages_[index / page_size] != nullptr;
    }

    /// Takes any index.
    void prefetch(std::size_t index) const {
        if (!has_page_of(index)) return;
        const T* item = &(*this)[index];
        __builtin_prefetch(item);
        // An item whose size is no power of two may lie across two lines of the cache.
        if constexpr (!std::has_single_bit(sizeof(T))) __builtin_prefetch(reinterpret_cast<const char*>(item + 1) - 1);
    }

    T& operator[](std::size_t index) { return (*pages_[index / page_size])[index % page_size]; }
    const T& operator[](std::size_t index) const { return (*pages_[index / page_size])[index % page_size]; }

private:
    static constexpr std::size_t page_size = 1024;
    using Page = std::array<T, page_size>;

    std::vector<std::unique_ptr<Page>> pages_;
};

} // namespace troupe::detail
