// The functions that compare an array's items: searching, sorting and removing repeats.

#include "troupe/base/function_ref.hpp"
#include "troupe/rhai/library/callback.hpp"
#include "troupe/rhai/library/equality.hpp"
#include "troupe/rhai/library/operators.hpp"
#include "troupe/rhai/library/slices.hpp"
#include "troupe/vm/language.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <format>
#include <ranges>
#include <vector>

namespace troupe::rhai::library {
namespace {

using Positions = std::vector<std::uint32_t>;
using Relation = FunctionRef<bool(const Value&, const Value&)>;

std::span<const Value> items_of(const Call& call) {
    return call[0].as<Array>().items();
}

std::int64_t index_of(const Call& call) {
    const std::span<const Value> items = items_of(call);
    const Value& sought = call[1];
    for (std::size_t index = clamp_position(int_or(call, 2, 0), items.size()); index < items.size(); ++index) {
        if (index % 16 == 15) call.machine.charge(1);
        if (are_equal(call.machine, items[index], sought)) return static_cast<std::int64_t>(index);
    }
    return -1;
}

/// A stable merge sort of positions. Unlike the standard library's, it is safe whatever `less` answers, and the items
/// are untouched if that throws. Like Rust's, it only asks whether a later item is less than an earlier one.
class MergeSort {
public:
    MergeSort(std::span<const Value> items, Relation less) : items_(items), less_(less), order_(items.size()) {}

    [[nodiscard]] Positions run() && {
        std::ranges::copy(std::views::iota(0UZ, order_.size()), order_.begin());
        sort(order_);
        return std::move(order_);
    }

private:
    void sort(std::span<std::uint32_t> run) {
        if (run.size() < 2) return;
        const std::size_t middle = run.size() / 2;
        sort(run.first(middle));
        sort(run.subspan(middle));
        left_.assign(run.data(), run.data() + middle);
        std::size_t right = middle;
        std::size_t merged = 0;
        for (std::size_t left = 0; left < middle;) {
            if (right < run.size() && less_(items_[run[right]], items_[left_[left]])) {
                run[merged++] = run[right++];
            } else {
                run[merged++] = left_[left++];
            }
        }
    }

    std::span<const Value> items_;
    Relation less_;
    Positions order_;
    Positions left_;
};

/// Leaves in the array only the items at `positions`, in that order.
void select(const Call& call, const Positions& positions) {
    const std::span<const Value> items = items_of(call);
    Value result = Array::make(call.machine.heap(), positions.size());
    auto& selected = call.machine.edit<Array>(result);
    for (const std::uint32_t position : positions) selected.push(items[position]);
    result.set_tag(call[0].tag());
    call[0] = std::move(result);
}

void charge_sorting(const Call& call) {
    call.machine.charge_items(items_of(call).size() * std::bit_width(items_of(call).size()));
}

/// A number that orders a scalar among those of its type. NaN comes last.
std::int64_t rank_of(const Value& scalar) {
    if (scalar.is(Type::Int)) return scalar.as_int();
    if (scalar.is(Type::Char)) return scalar.as_char();
    if (scalar.is(Type::Bool)) return scalar.as_bool() ? 1 : 0;
    const double number = scalar.as_float();
    if (std::isnan(number)) return std::numeric_limits<std::int64_t>::max();
    const auto magnitude = std::bit_cast<std::int64_t>(std::abs(number));
    return number < 0 ? -magnitude : magnitude;
}

Positions order_of_scalars(std::span<const Value> items) {
    std::vector<std::pair<std::int64_t, std::uint32_t>> ranked;
    ranked.reserve(items.size());
    for (const Value& item : items) ranked.emplace_back(rank_of(item), static_cast<std::uint32_t>(ranked.size()));
    std::ranges::sort(ranked);
    Positions order;
    order.reserve(items.size());
    for (const auto& [rank, position] : ranked) order.push_back(position);
    return order;
}

void sort(const Call& call) {
    const std::span<const Value> items = items_of(call);
    if (items.size() < 2) return;
    charge_sorting(call);
    const Type type = items.front().type();
    for (const Value& item : items) {
        if (item.is(type)) continue;
        const vm::Language& language = call.machine.language();
        vm::fail("FunctionNotFound",
                 std::format("`sort` needs items of one type, but this array has both {} and {}",
                             language.type_name(items.front()), language.type_name(item)),
                 "give it a function that compares two items");
    }
    // As in Rhai, items of a type that has no order stay where they are.
    if (type == Type::String) {
        const auto less = [&](const Value& a, const Value& b) { return compare_texts(call.machine, a, b) < 0; };
        select(call, MergeSort{items, less}.run());
    } else if ((vm::number_types | Type::Char | Type::Bool).has(type)) {
        select(call, order_of_scalars(items));
    }
}

void sort_with_callback(const Call& call) {
    if (items_of(call).size() < 2) return;
    charge_sorting(call);
    const Callback compare{call.machine, call[1], Callback::Offer::Nothing, 2};
    const auto less = [&](const Value& a, const Value& b) {
        const Value order = compare(std::array{a, b});
        return order.is(Type::Int) ? order.as_int() < 0 : is_true(order);
    };
    select(call, MergeSort{items_of(call), less}.run());
}

/// Drops each item that `repeats` the last one that was kept.
void dedup(const Call& call, Relation repeats) {
    const std::span<const Value> items = items_of(call);
    call.machine.charge_items(items.size());
    Positions kept;
    for (std::uint32_t position = 0; position < items.size(); ++position) {
        if (kept.empty() || !repeats(items[kept.back()], items[position])) kept.push_back(position);
    }
    if (kept.size() < items.size()) select(call, kept);
}

} // namespace

void add_array_ordering(Registry& registry) {
    constexpr Parameter array{"array", Type::Array};
    constexpr Parameter callback{"function", callback_types};

    registry.add("contains", {array, {"item"}}, Role::Contains, [](const Call& call) { return index_of(call) >= 0; });
    registry.add("index_of", {array, {"item"}, optional("start", Type::Int)},
                 [](const Call& call) { return index_of(call); });

    registry.add("sort", {array}, Effect::Mutates, [](const Call& call) { sort(call); });
    registry.add("sort", {array, callback}, Effect::CallsBackAndMutates,
                 [](const Call& call) { sort_with_callback(call); });

    registry.add("dedup", {array}, Effect::Mutates, [](const Call& call) {
        dedup(call, [&](const Value& a, const Value& b) { return are_equal(call.machine, a, b); });
    });
    registry.add("dedup", {array, callback}, Effect::CallsBackAndMutates, [](const Call& call) {
        const Callback repeats{call.machine, call[1], Callback::Offer::Nothing, 2};
        dedup(call, [&](const Value& a, const Value& b) { return is_true(repeats(std::array{a, b})); });
    });
}

} // namespace troupe::rhai::library
