#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/lane_run.hpp"
#include "troupe/vm/map.hpp"

#include <algorithm>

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
        blend_boxed(reinterpret_cast<Value::Words*>(to), reinterpret_cast<const Value::Words*>(from), mask);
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
    std::size_t operand = 0;
    for (const std::uint8_t width : *static_cast<const std::vector<std::uint8_t>*>(call.data())) {
        std::memset(bytes(call, operand++), 0, width * lane_count);
    }
}

void run_choose_item(LaneCall& call) {
    const auto choice = call.operand<std::uint8_t>(0);
    const auto index = call.operand<std::int64_t>(1);
    const std::uint64_t count = LaneRun::of(call).number();
    for_each_lane([&](std::size_t lane) {
        const std::uint64_t position = static_cast<std::uint64_t>(index[lane]) + (index[lane] < 0 ? count : 0);
        choice.set(lane, static_cast<std::uint8_t>(std::min(position, count)));
    });
}

void run_choose_key(LaneCall& call) {
    const auto choice = call.operand<std::uint8_t>(0);
    const auto key = call.operand<const Object*>(1);
    const auto& shape = *static_cast<const Shape*>(call.data());
    std::memset(choice.values, static_cast<int>(shape.size), lane_count);
    for (std::uint32_t slot = 0; slot < shape.size; ++slot) {
        const Object* wanted = shape.keys()[slot];
        for_each_lane([&](std::size_t lane) {
            const std::uint8_t earlier = choice[lane];
            choice.set(lane, key[lane] == wanted ? static_cast<std::uint8_t>(slot) : earlier);
        });
    }
}

void run_check_choice(LaneCall& call) {
    LaneRun& run = LaneRun::of(call);
    const auto choice = call.operand<std::uint8_t>(0);
    const auto none = static_cast<std::uint8_t>(run.number());
    Mask failed;
    for_each_lane([&](std::size_t lane) { failed[lane] = choice[lane] == none ? 1 : 0; });
    if (!overlap(failed, call.active())) [[likely]]
        return;
    run.tell_guesses(Guesses::bit_of(Layout::Unit));
    call.drop(failed);
}

void run_is_chosen(LaneCall& call) {
    const auto mask = call.operand<std::uint8_t>(0);
    const auto choice = call.operand<std::uint8_t>(1);
    const auto part = static_cast<std::uint8_t>(LaneRun::of(call).number());
    const Mask& active = call.active();
    for_each_lane([&](std::size_t lane) { mask.set(lane, active[lane] & (choice[lane] == part ? 1 : 0)); });
}

template <std::size_t Width>
void run_pick(LaneCall& call) {
    const auto choice = call.operand<std::uint8_t>(1);
    const auto count = static_cast<std::uint8_t>(LaneRun::of(call).number());
    copy_bytes(bytes(call, 0), bytes(call, 2), Width);
    for (std::uint8_t part = 1; part < count; ++part) {
        alignas(64) Mask chosen;
        for_each_lane([&](std::size_t lane) { chosen[lane] = choice[lane] == part ? 1 : 0; });
        blend<Width>(bytes(call, 0), bytes(call, 2 + part), chosen);
    }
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

template <std::size_t Width>
void run_store(LaneCall& call) {
    if (LaneRun::of(call).have_all_finished()) {
        run_copy<Width>(call);
    } else {
        run_move<Width>(call);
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

LaneKernels choose_item() {
    return lane_kernels<run_choose_item>();
}

LaneKernels choose_key() {
    return lane_kernels<run_choose_key>();
}

LaneKernels pick(std::size_t width) {
    return with_width(width, []<std::size_t Width> { return lane_kernels<run_pick<Width>>(); });
}

LaneKernels check_choice() {
    return lane_kernels<run_check_choice>();
}

LaneKernels is_chosen() {
    return lane_kernels<run_is_chosen>();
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

LaneKernels store(std::size_t width) {
    return with_width(width, []<std::size_t Width> { return lane_kernels<run_store<Width>>(); });
}

} // namespace troupe::vm::kernels
