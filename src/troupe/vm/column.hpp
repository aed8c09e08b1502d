#pragma once

#include "troupe/vm/cells.hpp"

#include <span>

namespace troupe::vm {

/// One variable, for each row of a chunk. It takes no room while every row agrees, is typed while their types agree,
/// and is boxed otherwise. Its storage is counted against the `Heap` that its methods are given; `clear` it at the end.
class Column {
public:
    [[nodiscard]] Layout layout() const { return layout_; }
    /// Whether every row holds the same value, so that there is no storage.
    [[nodiscard]] bool is_uniform() const { return storage_ == nullptr; }
    [[nodiscard]] std::span<std::byte> storage() const {
        return {storage_, is_uniform() ? 0 : parts_of(layout_) * width_of(layout_) * lane_count};
    }
    /// Not for a uniform one.
    [[nodiscard]] Cells cells() const {
        constexpr std::size_t part = sizeof(float) * lane_count;
        if (layout_ != Layout::Vec3) return {layout_, {storage_}};
        return {layout_, {storage_, storage_ + part, storage_ + (2 * part)}};
    }

    [[nodiscard]] Value get(std::size_t row) const { return is_uniform() ? shared_ : cells().get(row); }
    /// `get`, but a boxed value is moved out, so that its holder can change it in place.
    [[nodiscard]] Value take(std::size_t row) {
        if (layout_ == Layout::Boxed && !is_uniform()) return std::move(cells().part<Value>()[row]);
        return get(row);
    }
    /// `alone` says that no other row matters.
    void set(std::size_t row, Value value, bool alone, const Literals& literals, Heap& heap);

    /// Gives every row its own storage.
    void expand(Heap& heap) {
        if (is_uniform()) convert(layout_, nullptr, heap);
    }
    /// Unboxes it, if its writes have brought the types of `rows` into agreement.
    void narrow(const Mask& rows, const Literals& literals, Heap& heap) {
        if (may_narrow_) try_narrow(rows, literals, heap);
    }
    void clear(Heap& heap);

private:
    void try_narrow(const Mask& rows, const Literals& literals, Heap& heap);
    /// Keeps `rows`, or all rows if that is null.
    void convert(Layout layout, const Mask* rows, Heap& heap);

    std::byte* storage_ = nullptr;
    Layout layout_ = Layout::Unit;
    bool may_narrow_ = false;
    /// Never counted.
    Value shared_;
};

} // namespace troupe::vm
