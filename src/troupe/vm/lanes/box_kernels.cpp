// Between typed registers and boxed ones. Only a lane that is alive and active is sure to hold a real value, so the
// loops over all lanes follow no pointer.

#include "troupe/vm/lanes/guesses.hpp"
#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/lane_run.hpp"

namespace troupe::vm::kernels {
namespace {

using Words = Value::Words;

constexpr std::uint64_t head_of(Type type) {
    return std::to_underlying(type);
}

template <class T>
Words words_of(T value) {
    if constexpr (std::is_same_v<T, Vec3>) {
        const auto bits = [](float part) { return std::uint64_t{std::bit_cast<std::uint32_t>(part)}; };
        return {bits(value.x) | (bits(value.y) << 32U), head_of(Type::Vec3) | (bits(value.z) << 32U)};
    } else if constexpr (std::is_same_v<T, bool>) {
        return {value ? 1U : 0U, head_of(Type::Bool)};
    } else if constexpr (std::is_pointer_v<T>) {
        return {std::bit_cast<std::uintptr_t>(value), head_of(Type::String)};
    } else {
        return {std::bit_cast<std::uint64_t>(value), head_of(lane_type<T>)};
    }
}

/// Zero where it is of another type, since other bits could be subnormal floats.
template <class T>
Checked<T> exactly(std::uint64_t payload, std::uint64_t head) {
    const bool fits = (std::is_same_v<T, Vec3> ? head & 0xFFU : head) == head_of(lane_type<T>);
    const std::uint64_t bits = fits ? payload : 0;
    if constexpr (std::is_same_v<T, Vec3>) {
        const auto part = [](std::uint64_t word) { return std::bit_cast<float>(static_cast<std::uint32_t>(word)); };
        return {{part(bits), part(bits >> 32U), part((fits ? head : 0) >> 32U)}, fits};
    } else if constexpr (std::is_same_v<T, bool>) {
        return {bits != 0, fits};
    } else {
        return {std::bit_cast<T>(bits), fits};
    }
}

/// An Int that is small enough compares as its Float does, too.
Checked<double> any_number(std::uint64_t payload, std::uint64_t head) {
    constexpr std::uint64_t reach = 1ULL << 52U;
    const bool is_int = (head == head_of(Type::Int)) & (payload + reach < 2 * reach);
    const bool is_float = head == head_of(Type::Float);
    const auto from_int = std::bit_cast<std::uint64_t>(static_cast<double>(static_cast<std::int64_t>(payload)));
    return {std::bit_cast<double>((is_int ? from_int : 0) | (is_float ? payload : 0)),
            static_cast<bool>(is_int | is_float)};
}

[[gnu::noinline]] void report_and_drop(LaneCall& call, const Value* values, const Mask& misfits) {
    LaneRun& run = LaneRun::of(call);
    run.tell_guesses(run.layouts_in(values));
    run.drop(misfits);
}

template <class T>
void run_box(LaneCall& call) {
    Words* boxed = call.operand<Words>(0).values;
    const Lanes<T> given = call.operand<T>(1);
    for_each_lane([&](std::size_t lane) {
        Words words = words_of<T>(given[lane]);
        boxed[lane].payload = words.payload;
        boxed[lane].head = words.head;
    });
}

template <class T, Checked<T> (*Read)(std::uint64_t, std::uint64_t)>
void run_unbox(LaneCall& call) {
    const Lanes<T> result = call.operand<T>(0);
    const Words* boxed = call.operand<Words>(Lanes<T>::columns).values;
    const Mask& active = call.active();
    Mask misfits;
    for_each_lane([&](std::size_t lane) {
        Checked<T> read = Read(boxed[lane].payload, boxed[lane].head);
        result.set(lane, read.value);
        misfits[lane] = read.ok ? 0 : 1;
    });
    if (overlap(misfits, active)) report_and_drop(call, reinterpret_cast<const Value*>(boxed), misfits);
}

/// For the layouts that have no loop of their own. `number` is the layout.
void run_unbox_by_lane(LaneCall& call) {
    LaneRun& run = LaneRun::of(call);
    const Cells result = run.cells(0, Layout(run.number()));
    const Value* boxed = run.cells(parts_of(result.layout), Layout::Boxed).part<Value>();
    result.zero();
    Mask misfits{};
    for_each_row(run.live_and_active(), [&](std::size_t lane) {
        if (layout_of(boxed[lane], run.literals()) == result.layout) {
            result.put(lane, boxed[lane]);
        } else {
            misfits[lane] = 1;
        }
    });
    if (count_rows(misfits) != 0) report_and_drop(call, boxed, misfits);
}

void run_watch(LaneCall& call) {
    report_and_drop(call, call.operand<Value>(0).values, {});
}

void run_has_type(LaneCall& call) {
    const auto result = call.operand<bool>(0);
    const Words* boxed = call.operand<Words>(1).values;
    const std::uint64_t wanted = LaneRun::of(call).number();
    for_each_lane([&](std::size_t lane) { result.set(lane, (boxed[lane].head & 0xFFU) == wanted); });
}

bool any_counted(const Words* boxed) {
    std::uint64_t heads = 0;
    for_each_lane([&](std::size_t lane) { heads |= boxed[lane].head; });
    return (heads & Value::counted_bit) != 0;
}

[[gnu::noinline]] void retain_each(LaneRun& run, const Value* values) {
    run.charge_for_lanes();
    for_each_row(run.live_and_active(), [&](std::size_t lane) {
        if (values[lane].is_counted()) run.keep(values[lane]);
    });
}

void run_retain(LaneCall& call) {
    if (any_counted(call.operand<Words>(0).values)) retain_each(LaneRun::of(call), call.operand<Value>(0).values);
}

[[gnu::noinline]] void store_each(LaneRun& run, Column& column, const Value* values) {
    const Column::Owner owner = run.owner();
    for_each_row(run.active(), [&](std::size_t lane) {
        if (column.layout() == Layout::Boxed && !column.is_uniform()) {
            Value& old = column.cells().part<Value>()[lane];
            if (old.is_identical(values[lane])) return;
            // Registers count no references, and another variable's new value may lie within this one's old.
            if (old.is_counted()) run.keep(std::move(old));
        }
        column.set(lane, values[lane], owner);
    });
}

void run_store_boxed(LaneCall& call) {
    LaneRun& run = LaneRun::of(call);
    Column& column = run.variable(run.number());
    const Words* fresh = call.operand<Words>(parts_of(column.layout())).values;
    const bool is_boxed = column.layout() == Layout::Boxed && !column.is_uniform();
    if (!is_boxed || any_counted(fresh) || any_counted(column.cells().part<Words>())) {
        store_each(run, column, reinterpret_cast<const Value*>(fresh));
        return;
    }
    blend_boxed(column.cells().part<Words>(), fresh, call.active());
    column.note_written();
}

template <class Visit>
LaneKernels with_type(Layout layout, const Visit& visit) {
    switch (layout) {
    case Layout::Bool: return visit.template operator()<bool>();
    case Layout::Int: return visit.template operator()<std::int64_t>();
    case Layout::Float: return visit.template operator()<double>();
    case Layout::Vec3: return visit.template operator()<Vec3>();
    default: return visit.template operator()<Entity>();
    }
}

} // namespace

LaneKernels box(Layout layout) {
    if (layout == Layout::Literal) return lane_kernels<run_box<const Object*>>();
    return with_type(layout, []<class T> { return lane_kernels<run_box<T>>(); });
}

LaneKernels unbox(Layout layout) {
    if (layout == Layout::Unit || layout == Layout::Literal) return scalar_kernel(run_unbox_by_lane);
    return with_type(layout, []<class T> { return lane_kernels<run_unbox<T, exactly<T>>>(); });
}

LaneKernels unbox_number() {
    return lane_kernels<run_unbox<double, any_number>>();
}

LaneKernels watch() {
    return scalar_kernel(run_watch);
}

LaneKernels has_type() {
    return lane_kernels<run_has_type>();
}

LaneKernels retain() {
    return lane_kernels<run_retain>();
}

LaneKernels store_boxed() {
    return lane_kernels<run_store_boxed>();
}

} // namespace troupe::vm::kernels
