#include "troupe/api/declarations.hpp"
#include "troupe/script/group_lanes.hpp"

namespace troupe::api {
namespace {

/// Rounding can reach `high`, which is not in the range.
constexpr double between(double low, double high, double unit) {
    const double value = low + ((high - low) * unit);
    return value == high ? low : value;
}

void random_in_lanes(vm::LaneCall& call) {
    const vm::Lanes<double> result = call.operand<double>(0);
    script::GroupLanes::of(call).draw_random(
        call, [&](std::size_t lane, std::uint64_t bits) { result.set(lane, EntityContext::unit_interval(bits)); });
}

void random_range_in_lanes(vm::LaneCall& call) {
    const vm::Lanes<double> result = call.operand<double>(0);
    const vm::Lanes<double> low = call.operand<double>(1);
    const vm::Lanes<double> high = call.operand<double>(2);
    script::GroupLanes::of(call).draw_random(call, [&](std::size_t lane, std::uint64_t bits) {
        result.set(lane, between(low[lane], high[lane], EntityContext::unit_interval(bits)));
    });
}

} // namespace

void declare_random(ScriptApi& api) {
    using vm::Type;
    api.section("Random numbers");
    api.function("random", {}, "A number from 0 up to but not including 1, from this instance's own repeatable stream.",
                 [](EntityContext& self) { return self.random(); },
                 {{}, Type::Float, vm::lane_kernels<random_in_lanes>()});
    api.function("random_range", {"low", "high"}, "A number from `low` up to but not including `high`.",
                 [](EntityContext& self, double low, double high) { return between(low, high, self.random()); },
                 {{Type::Float, Type::Float}, Type::Float, vm::lane_kernels<random_range_in_lanes>()});
}

} // namespace troupe::api
