#include "troupe/vm/column.hpp"

#include <algorithm>
#include <memory>

namespace troupe::vm {
namespace {

constexpr std::align_val_t cache_line{64};

} // namespace

void Column::set(std::size_t row, Value value, bool alone, const Literals& literals, Heap& heap) {
    if (is_uniform() && value.is_identical(shared_)) return;
    const Layout needed = layout_of(value, literals);
    if (is_uniform() && alone && !value.is_counted()) {
        shared_ = std::move(value);
        layout_ = needed;
        return;
    }
    if (needed != layout_ && layout_ != Layout::Boxed) convert(Layout::Boxed, nullptr, heap);
    expand(heap);
    if (layout_ == Layout::Boxed) {
        may_narrow_ = may_narrow_ || needed != Layout::Boxed;
        cells().part<Value>()[row] = std::move(value);
    } else {
        cells().put(row, value);
    }
}

void Column::try_narrow(const Mask& rows, const Literals& literals, Heap& heap) {
    may_narrow_ = false;
    std::optional<Layout> common;
    for (std::size_t row = 0; row < lane_count; ++row) {
        if (rows[row] == 0) continue;
        const Layout layout = layout_of(cells().part<Value>()[row], literals);
        if (layout == Layout::Boxed || layout != common.value_or(layout)) return;
        common = layout;
    }
    if (common) convert(*common, &rows, heap);
}

void Column::convert(Layout layout, const Mask* rows, Heap& heap) {
    Column converted;
    converted.layout_ = layout;
    if (layout != Layout::Unit) {
        const std::size_t bytes = parts_of(layout) * width_of(layout) * lane_count;
        converted.storage_ = static_cast<std::byte*>(::operator new(bytes, cache_line));
        heap.account(static_cast<std::int64_t>(bytes));
        // No counted value is ever converted. A row that is not kept gets one that is, so that every row can be read.
        const std::size_t model = rows != nullptr ? std::ranges::find(*rows, 1) - rows->begin() : 0;
        for (std::size_t row = 0; row < lane_count; ++row) {
            converted.cells().put(row, get(rows == nullptr || (*rows)[row] != 0 ? row : model));
        }
    }
    clear(heap);
    *this = converted;
}

void Column::clear(Heap& heap) {
    if (!is_uniform()) {
        if (layout_ == Layout::Boxed) std::destroy_n(cells().part<Value>(), lane_count);
        heap.account(-static_cast<std::int64_t>(storage().size()));
        ::operator delete(storage_, cache_line);
    }
    *this = {};
}

} // namespace troupe::vm
