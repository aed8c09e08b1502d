// The functions that call a script's function for each item of an array.

#include "troupe/rhai/library/callback.hpp"
#include "troupe/rhai/library/slices.hpp"

#include <algorithm>
#include <array>

namespace troupe::rhai::library {
namespace {

using Offer = Callback::Offer;

std::span<const Value> items_of(const Value& array) {
    return array.as<Array>().items();
}

/// The items of a call's array, with the callback that is its second argument.
class Visit {
public:
    explicit Visit(const Call& call, Offer offer = Offer::ItemAndIndex, std::size_t leading = 0)
        : array_(&call[0]), callback_(call.machine, call[1], offer, leading), machine_(&call.machine) {}

    [[nodiscard]] std::size_t size() const { return items_of(*array_).size(); }
    [[nodiscard]] const Value& item(std::size_t index) const { return items_of(*array_)[index]; }
    Value operator()(std::size_t index, std::span<Value> leading = {}) const {
        // A callback that is a native may cost nothing itself.
        if (index % 16 == 15) machine_->charge(1);
        return callback_.visit<Array>(*array_, index, leading);
    }

    /// The first item from `start` on for which the callback's answer is `wanted`.
    [[nodiscard]] std::optional<std::size_t> find(std::int64_t start, bool wanted) const {
        for (std::size_t index = clamp_position(start, size()); index < size(); ++index) {
            if (is_true((*this)(index)) == wanted) return index;
        }
        return std::nullopt;
    }

private:
    Value* array_;
    Callback callback_;
    Machine* machine_;
};

Value map(const Call& call) {
    const Visit visit{call};
    Value result = Array::make(call.machine.heap(), visit.size());
    auto& mapped = call.machine.edit<Array>(result);
    for (std::size_t index = 0; index < visit.size(); ++index) mapped.push(visit(index));
    return result;
}

Value filter(const Call& call) {
    const Visit visit{call};
    Value result = Array::make(call.machine.heap());
    auto& kept = call.machine.edit<Array>(result);
    for (std::size_t index = 0; index < visit.size(); ++index) {
        if (is_true(visit(index))) kept.push(visit.item(index));
    }
    return result;
}

/// Takes out, and returns, the items for which the callback's answer is `leaves`. If it fails, none is taken out.
Value remove_where(const Call& call, bool leaves) {
    const Visit visit{call};
    Value kept = Array::make(call.machine.heap());
    Value removed = Array::make(call.machine.heap());
    for (std::size_t index = 0; index < visit.size(); ++index) {
        Value& side = is_true(visit(index)) == leaves ? removed : kept;
        call.machine.edit<Array>(side).push(visit.item(index));
    }
    kept.set_tag(call[0].tag());
    if (!items_of(removed).empty()) call[0] = std::move(kept);
    return removed;
}

Value find_map(const Call& call) {
    const Visit visit{call};
    for (std::size_t index = clamp_position(int_or(call, 2, 0), visit.size()); index < visit.size(); ++index) {
        Value result = visit(index);
        if (!result.is(Type::Unit)) return result;
    }
    return {};
}

Value reduce(const Call& call, bool from_end) {
    const Visit visit{call, Offer::ItemAndIndex, 1};
    Value total = arity_of(call) == 3 ? std::move(call[2]) : Value{};
    for (std::size_t step = 0; step < visit.size(); ++step) {
        total = visit(from_end ? visit.size() - 1 - step : step, {&total, 1});
    }
    return total;
}

Value zip(const Call& call) {
    const Callback callback{call.machine, call[2], Offer::Index, 2};
    const std::size_t size = std::min(items_of(call[0]).size(), items_of(call[1]).size());
    call.machine.charge_items(size);
    Value result = Array::make(call.machine.heap(), size);
    auto& zipped = call.machine.edit<Array>(result);
    Value no_item;
    for (std::size_t index = 0; index < size; ++index) {
        std::array pair{items_of(call[0])[index], items_of(call[1])[index]};
        zipped.push(callback(pair, no_item, index));
    }
    return result;
}

} // namespace

void add_array_callbacks(Registry& registry) {
    constexpr Parameter array{"array", Type::Array};
    constexpr Parameter fn{"function", Type::Fn};
    constexpr Parameter callback{"function", callback_types};
    constexpr Parameter start = optional("start", Type::Int);
    // Any of these callbacks may change its item through `this`.
    constexpr Effect effect = Effect::CallsBackAndMutates;

    registry.add("for_each", {array, fn}, effect, [](const Call& call) {
        const Visit visit{call, Offer::ThisAndIndex};
        for (std::size_t index = 0; index < visit.size(); ++index) visit(index);
    });
    registry.add("map", {array, callback}, effect, [](const Call& call) { return map(call); });
    registry.add("filter", {array, callback}, effect, [](const Call& call) { return filter(call); });
    registry.add("drain", {array, callback}, effect, [](const Call& call) { return remove_where(call, true); });
    registry.add("retain", {array, callback}, effect, [](const Call& call) { return remove_where(call, false); });

    registry.add("some", {array, callback}, effect,
                 [](const Call& call) { return Visit{call}.find(0, true).has_value(); });
    registry.add("all", {array, callback}, effect,
                 [](const Call& call) { return !Visit{call}.find(0, false).has_value(); });
    registry.add("index_of", {array, fn, start}, effect, [](const Call& call) {
        const std::optional<std::size_t> found = Visit{call}.find(int_or(call, 2, 0), true);
        return found ? static_cast<std::int64_t>(*found) : -1;
    });
    registry.add("find", {array, fn, start}, effect, [](const Call& call) {
        const std::optional<std::size_t> found = Visit{call}.find(int_or(call, 2, 0), true);
        return found ? items_of(call[0])[*found] : Value{};
    });
    registry.add("find_map", {array, fn, start}, effect, [](const Call& call) { return find_map(call); });

    registry.add("reduce", {array, callback, optional("initial")}, effect,
                 [](const Call& call) { return reduce(call, false); });
    registry.add("reduce_rev", {array, callback, optional("initial")}, effect,
                 [](const Call& call) { return reduce(call, true); });
    registry.add("zip", {array, {"other", Type::Array}, fn}, Effect::CallsBack,
                 [](const Call& call) { return zip(call); });
}

} // namespace troupe::rhai::library
