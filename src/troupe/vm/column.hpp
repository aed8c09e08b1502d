#pragma once

#include "troupe/vm/cells.hpp"

#include <span>

namespace troupe::vm {

/// One variable, for each row of a chunk. It takes no room while every row agrees, is typed while their types agree,
/// and is boxed otherwise. Lanes may `spread` one that holds records. Its storage is counted against the `Heap` that
/// its methods are given; `clear` it at the end.
class Column {
public:
    /// The chunk that it is in.
    struct Owner {
        /// The rows that matter, and how many they are.
        const Mask& rows;
        std::size_t count;
        const Literals& literals;
        Heap& heap;
    };

    [[nodiscard]] Layout layout() const { return layout_; }
    /// Whether every row holds the same value, so that there is no storage.
    [[nodiscard]] bool is_uniform() const { return storage_ == nullptr; }
    /// That value; or the `form_of` its records, if it is spread.
    [[nodiscard]] const Value& shared() const { return shared_; }
    /// One for each part of its records, if it is spread.
    [[nodiscard]] std::span<Column> parts() const { return {reinterpret_cast<Column*>(storage_), part_count_}; }
    [[nodiscard]] std::span<std::byte> storage() const {
        const std::size_t cell_bytes = is_uniform() ? 0 : parts_of(layout_) * width_of(layout_) * lane_count;
        return {storage_, cell_bytes + (part_count_ * sizeof(Column))};
    }
    /// Not for one that is uniform or spread.
    [[nodiscard]] Cells cells() const {
        constexpr std::size_t part = sizeof(float) * lane_count;
        if (layout_ != Layout::Vec3) return {layout_, {storage_}};
        return {layout_, {storage_, storage_ + part, storage_ + (2 * part)}};
    }

    [[nodiscard, gnu::always_inline]] Value get(std::size_t row, Heap& heap) const {
        if (is_uniform()) return shared_;
        return layout_ == Layout::Record ? pack(row, heap, false) : cells().get(row);
    }
    /// `get`, but what is boxed is moved out, so that its holder can change it in place.
    [[nodiscard, gnu::always_inline]] Value take(std::size_t row, Heap& heap) {
        if (layout_ < Layout::Boxed || is_uniform()) return get(row, heap);
        return layout_ == Layout::Record ? pack(row, heap, true) : std::move(cells().part<Value>()[row]);
    }
    [[gnu::always_inline]] void set(std::size_t row, Value value, const Owner& owner) {
        if (is_uniform()) {
            if (value.is_identical(shared_)) return;
        } else if (layout_ < Layout::Literal && layout_ == layout_of(value.type()) && value.tag() == 0) {
            cells().put(row, value);
            return;
        }
        put(row, std::move(value), owner);
    }
    /// Frees what a row that no longer matters holds.
    void release(std::size_t row);

    /// Gives every row its own storage.
    void expand(Heap& heap) {
        if (is_uniform()) convert(layout_, nullptr, heap);
    }
    /// To be called after its boxed cells have been written directly.
    void note_written() { may_narrow_ = setbacks_ < most_setbacks; }
    /// Unboxes it, if its writes have brought the types of the rows into agreement.
    void narrow(const Owner& owner) {
        if (may_narrow_) try_narrow(owner);
    }
    /// Frees the storage of each part on which all rows have come to agree.
    void compact(const Owner& owner);

    /// Gives each part a column of its own, if it is boxed and the rows hold records of one form.
    bool spread(const Owner& owner) { return setbacks_ < most_setbacks && try_spread(owner); }
    void box(const Owner& owner);
    /// Boxes one that is spread, for good.
    void keep_whole(const Owner& owner);

    void clear(Heap& heap);

private:
    /// One that has had to be boxed this often stays so, since each change of layout costs a pass over its rows.
    static constexpr std::uint8_t most_setbacks = 4;

    [[nodiscard]] Value pack(std::size_t row, Heap& heap, bool takes) const;
    void put(std::size_t row, Value value, const Owner& owner);
    void put_parts(std::size_t row, Value record, const Owner& owner);
    void try_narrow(const Owner& owner);
    bool try_spread(const Owner& owner);
    /// Keeps `rows`, or all rows if that is null.
    void convert(Layout layout, const Mask* rows, Heap& heap);
    void allocate(Heap& heap);
    void become(const Column& other, Heap& heap);

    std::byte* storage_ = nullptr;
    Layout layout_ = Layout::Unit;
    std::uint8_t part_count_ = 0;
    std::uint8_t setbacks_ = 0;
    bool may_narrow_ = false;
    /// Never counted.
    Value shared_;
};

} // namespace troupe::vm
