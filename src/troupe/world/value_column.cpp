#include "troupe/world/value_column.hpp"

#include <new>

namespace troupe::detail {

ValueColumn::~ValueColumn() {
    for (std::size_t index = 0; index < size_; ++index) ops_.destroy(at(index));
    for (std::byte* page : pages_) ::operator delete(page, std::align_val_t{alignment_});
}

void* ValueColumn::append() {
    const std::size_t page = size_ / page_size;
    if (page == pages_.size()) pages_.push_back(nullptr);
    if (pages_[page] == nullptr) {
        pages_[page] = static_cast<std::byte*>(::operator new(page_size * stride_, std::align_val_t{alignment_}));
    }
    ops_.construct(at(size_));
    return at(size_++);
}

void ValueColumn::swap_remove(std::size_t index) {
    const std::size_t last = size_ - 1;
    if (index != last) ops_.move(at(index), at(last));
    ops_.destroy(at(last));
    size_ = last;
}

} // namespace troupe::detail
