#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/lane_run.hpp"

namespace troupe::vm::kernels {
namespace {

/// Registers hold one type after another, so what only moves their bits must be allowed to alias them all.
template <std::size_t Width>
struct Word;
template <>
struct Word<1> {
    using Type = std::uint8_t;
};
template <>
struct Word<4> {
    using Type [[gnu::may_alias]] = std::uint32_t;
};
template <>
struct Word<8> {
    using Type [[gnu::may_alias]] = std::uint64_t;
};

/// Not `memcpy`, whose call costs as much as these few vector moves.
void copy_bytes(std::byte* to, const std::byte* from, std::size_t width) {
    constexpr std::size_t line = 64;
    for (std::size_t at = 0; at < width * lane_count; at += 2 * line) {
        std::memcpy(to + at, from + at, line);
        std::memcpy(to + at + line, from + at + line, line);
        asm volatile("" ::: "memory");
    }
}

template <std::size_t Width>
void blend(std::byte* to, const std::byte* from, const Mask& mask) {
    if constexpr (Width == sizeof(Value)) {
        for_each_row(mask, [&](std::size_t lane) { std::memmove(to + (lane * Width), from + (lane * Width), Width); });
    } else {
        auto* old = reinterpret_cast<Word<Width>::Type*>(to);
        const auto* fresh = reinterpret_cast<const Word<Width>::Type*>(from);
        for_each_lane([&](std::size_t lane) {
            const auto kept = old[lane];
            const auto offered = fresh[lane];
            old[lane] = mask[lane] != 0 ? offered : kept;
        });
    }
}

template <class Visit>
auto with_width(std::size_t width, const Visit& visit) {
    switch (width) {
    case 1: return visit.template operator()<1>();
    case 4: return visit.template operator()<4>();
    case 8: return visit.template operator()<8>();
    default: return visit.template operator()<sizeof(Value)>();
    }
}

std::byte* bytes(const LaneCall& call, std::size_t operand) {
    return call.operand<std::byte>(operand).values;
}

template <std::size_t Width>
void run_copy(LaneCall& call) {
    copy_bytes(bytes(call, 0), bytes(call, 1), Width);
}

template <std::size_t Width>
void run_move(LaneCall& call) {
    blend<Width>(bytes(call, 0), bytes(call, 1), call.active());
}

void run_split(LaneCall& call) {
    const auto yes = call.operand<std::uint8_t>(0);
    const auto no = call.operand<std::uint8_t>(1);
    const auto condition = call.operand<std::uint8_t>(2);
    const Mask& active = call.active();
    for_each_lane([&](std::size_t lane) {
        yes.set(lane, active[lane] & condition[lane]);
        no.set(lane, active[lane] & ~condition[lane]);
    });
}

void run_include(LaneCall& call) {
    const auto mask = call.operand<std::uint8_t>(0);
    const Mask& active = call.active();
    for_each_lane([&](std::size_t lane) { mask.set(lane, mask[lane] | active[lane]); });
}

void run_drop(LaneCall& call) {
    call.drop(call.active());
}

void run_zero(LaneCall& call) {
    const LaneRun& run = LaneRun::of(call);
    run.cells(0, Layout(run.number())).zero();
}

void run_constant(LaneCall& call) {
    const LaneRun& run = LaneRun::of(call);
    run.cells(0, Layout(run.number())).fill(*static_cast<const Value*>(call.data()));
}

void run_argument(LaneCall& call) {
    const LaneRun& run = LaneRun::of(call);
    const Value& value = run.argument(run.number());
    run.cells(0, layout_of(value, run.literals())).fill(value);
}

void run_load(LaneCall& call) {
    const LaneRun& run = LaneRun::of(call);
    const Column& column = run.variable(run.number());
    const Cells to = run.cells(0, column.layout());
    if (column.is_uniform()) {
        to.fill(column.get(0));
        return;
    }
    const Cells from = column.cells();
    for (std::size_t part = 0; part < parts_of(to.layout); ++part) {
        copy_bytes(to.parts[part], from.parts[part], width_of(to.layout));
    }
}

void run_store(LaneCall& call) {
    const LaneRun& run = LaneRun::of(call);
    Column& column = run.variable(run.number());
    column.expand(run.machine().heap());
    const Cells to = column.cells();
    const Cells from = run.cells(0, to.layout);
    const bool all = count_rows(call.active()) == lane_count;
    for (std::size_t part = 0; part < parts_of(to.layout); ++part) {
        if (all) {
            copy_bytes(to.parts[part], from.parts[part], width_of(to.layout));
        } else {
            with_width(width_of(to.layout),
                       [&]<std::size_t Width> { blend<Width>(to.parts[part], from.parts[part], call.active()); });
        }
    }
}

} // namespace

LaneKernels copy(std::size_t width) {
    return with_width(width, []<std::size_t Width> { return lane_kernels<run_copy<Width>>(); });
}

LaneKernels move(std::size_t width) {
    return with_width(width, []<std::size_t Width> { return lane_kernels<run_move<Width>>(); });
}

LaneKernels split() {
    return lane_kernels<run_split>();
}

LaneKernels include() {
    return lane_kernels<run_include>();
}

LaneKernels drop() {
    return scalar_kernel(run_drop);
}

LaneKernels zero() {
    return scalar_kernel(run_zero);
}

LaneKernels constant() {
    return scalar_kernel(run_constant);
}

LaneKernels argument() {
    return scalar_kernel(run_argument);
}

LaneKernels load() {
    return lane_kernels<run_load>();
}

LaneKernels store() {
    return lane_kernels<run_store>();
}

} // namespace troupe::vm::kernels
