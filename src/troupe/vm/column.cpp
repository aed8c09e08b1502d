#include "troupe/vm/column.hpp"

#include "troupe/vm/record.hpp"

#include <algorithm>
#include <memory>

namespace troupe::vm {
namespace {

constexpr std::align_val_t cache_line{64};

} // namespace

Value Column::pack(std::size_t row, Heap& heap, bool takes) const {
    const Heap::Leniency leniency{heap};
    Value record = make_record(heap, shared_);
    Value* next = edit_parts(record).data();
    for (Column& part : parts()) *next++ = takes ? part.take(row, heap) : part.get(row, heap);
    return record;
}

void Column::put(std::size_t row, Value value, const Owner& owner) {
    if (layout_ == Layout::Record && form_of(value).is_identical(shared_)) {
        put_parts(row, std::move(value), owner);
        return;
    }
    const Layout needed = layout_of(value, owner.literals);
    if (is_uniform() && owner.count == 1 && owner.rows[row] != 0 && !value.is_counted()) {
        shared_ = std::move(value);
        layout_ = needed;
        return;
    }
    if (needed != layout_ && layout_ != Layout::Boxed) box(owner);
    expand(owner.heap);
    if (layout_ == Layout::Boxed) {
        if (needed != Layout::Boxed) note_written();
        cells().part<Value>()[row] = std::move(value);
    } else {
        cells().put(row, value);
    }
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): its parts are moved out, if this is its last holder
void Column::put_parts(std::size_t row, Value record, const Owner& owner) {
    Value* next = edit_parts(record).data();
    const bool is_last_holder = record.is_unique();
    for (Column& part : parts()) {
        part.set(row, is_last_holder ? std::move(*next) : Value{*next}, owner);
        ++next;
    }
}

void Column::release(std::size_t row) {
    for (Column& part : parts()) part.release(row);
    if (layout_ != Layout::Boxed || is_uniform()) return;
    cells().part<Value>()[row] = {};
    note_written();
}

void Column::try_narrow(const Owner& owner) {
    may_narrow_ = false;
    std::optional<Layout> common;
    for (std::size_t row = 0; row < lane_count; ++row) {
        if (owner.rows[row] == 0) continue;
        const Layout layout = layout_of(cells().part<Value>()[row], owner.literals);
        if (layout == Layout::Boxed || layout != common.value_or(layout)) return;
        common = layout;
    }
    if (common) convert(*common, &owner.rows, owner.heap);
}

void Column::compact(const Owner& owner) {
    for (Column& part : parts()) part.compact(owner);
    if (is_uniform() || layout_ == Layout::Record) return;
    Column uniform;
    uniform.shared_ = cells().get(first_row(owner.rows));
    bool agree = !uniform.shared_.is_counted();
    for (std::size_t row = 0; agree && row < lane_count; ++row) {
        agree = owner.rows[row] == 0 || cells().get(row).is_identical(uniform.shared_);
    }
    uniform.layout_ = layout_of(uniform.shared_, owner.literals);
    if (agree) become(uniform, owner.heap);
}

bool Column::try_spread(const Owner& owner) {
    const std::size_t first = first_row(owner.rows);
    const auto form_at = [&](std::size_t row) {
        const Value value = get(row, owner.heap);
        if (value.is(Type::Map)) owner.literals.freeze_shape(value.as<Map>());
        return form_of(value);
    };
    Column spread;
    spread.shared_ = form_at(first);
    bool agree = layout_ == Layout::Boxed && !spread.shared_.is(Type::Unit);
    for (std::size_t row = first; agree && row < lane_count; ++row) {
        agree = owner.rows[row] == 0 || form_at(row).is_identical(spread.shared_);
    }
    if (!agree) {
        ++setbacks_;
        return false;
    }

    spread.layout_ = Layout::Record;
    spread.part_count_ = static_cast<std::uint8_t>(size_of_form(spread.shared_));
    spread.allocate(owner.heap);
    std::uninitialized_value_construct_n(spread.parts().data(), spread.part_count_);
    for_each_row(owner.rows, [&](std::size_t row) {
        // As if it were alone, the first row makes each part uniform.
        spread.put_parts(row, take(row, owner.heap),
                         {owner.rows, row == first ? 1 : owner.count, owner.literals, owner.heap});
    });
    become(spread, owner.heap);
    return true;
}

void Column::keep_whole(const Owner& owner) {
    box(owner);
    setbacks_ = most_setbacks;
}

void Column::box(const Owner& owner) {
    if (setbacks_ < most_setbacks) ++setbacks_;
    if (layout_ != Layout::Record) {
        convert(Layout::Boxed, nullptr, owner.heap);
        return;
    }
    Column boxed;
    boxed.convert(Layout::Boxed, nullptr, owner.heap);
    for_each_row(owner.rows, [&](std::size_t row) { boxed.cells().part<Value>()[row] = take(row, owner.heap); });
    become(boxed, owner.heap);
}

void Column::convert(Layout layout, const Mask* rows, Heap& heap) {
    Column converted;
    converted.layout_ = layout;
    if (layout != Layout::Unit) {
        converted.allocate(heap);
        if (is_uniform()) {
            converted.cells().fill(shared_);
        } else {
            // No counted value is ever converted. A row that is not kept gets one that is, so that all can be read.
            const std::size_t model = rows != nullptr ? first_row(*rows) : 0;
            for (std::size_t row = 0; row < lane_count; ++row) {
                converted.cells().put(row, cells().get(rows == nullptr || (*rows)[row] != 0 ? row : model));
            }
        }
    }
    become(converted, heap);
}

void Column::allocate(Heap& heap) {
    const std::size_t bytes = (parts_of(layout_) * width_of(layout_) * lane_count) + (part_count_ * sizeof(Column));
    storage_ = static_cast<std::byte*>(::operator new(bytes, cache_line));
    heap.account(static_cast<std::int64_t>(bytes));
}

void Column::become(const Column& other, Heap& heap) {
    const std::uint8_t setbacks = setbacks_;
    clear(heap);
    *this = other;
    setbacks_ = setbacks;
}

void Column::clear(Heap& heap) {
    if (!is_uniform()) {
        for (Column& part : parts()) part.clear(heap);
        if (layout_ == Layout::Boxed) std::destroy_n(cells().part<Value>(), lane_count);
        heap.account(-static_cast<std::int64_t>(storage().size()));
        ::operator delete(storage_, cache_line);
    }
    *this = {};
}

} // namespace troupe::vm
