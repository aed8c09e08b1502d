#include "troupe/vm/lanes/lane_pass.hpp"

#include "troupe/vm/sequence.hpp"

namespace troupe::vm {

LanePass::LanePass(LaneCall& call)
    : run_(LaneRun::of(call)), work_(*static_cast<const ByLane*>(call.data())), literals_(run_.literals()),
      result_(run_.cells(0, work_.result)), cells_(run_.scratch().cells), values_(run_.scratch().values),
      lanes_(run_.live_and_active()) {
    result_.zero();
    cells_.clear();
    std::size_t first = parts_of(work_.result);
    for (const Layout layout : work_.operands) {
        cells_.push_back(run_.cells(first, layout));
        first += parts_of(layout);
    }
    values_.resize(cells_.size());
}

void LanePass::prefetch_first_operand() const {
    const Value* bases = operand(0).part<Value>();
    for_each_row(lanes_, [&](std::size_t lane) {
        if (!bases[lane].is_counted()) return;
        const auto* object = reinterpret_cast<const std::byte*>(bases[lane].object());
        __builtin_prefetch(object);
        __builtin_prefetch(object + Lookahead::line);
    });
}

void LanePass::prefetch_items() const {
    const Value* bases = operand(0).part<Value>();
    for_each_row(lanes_, [&](std::size_t lane) {
        if (!bases[lane].is(Type::Array)) return;
        const std::span<const Value> items = bases[lane].as<Array>().items();
        __builtin_prefetch(items.data());
        __builtin_prefetch(items.data() + items.size());
    });
}

void LanePass::evaluate(std::size_t lane) {
    attempt(lane, [&] { return work_.evaluate(run_.machine(), work_, values(lane)); });
}

void LanePass::finish() {
    run_.drop(failed_);
    if (work_.site == nullptr) return;
    run_.guesses().saw(*work_.site, work_.result == Layout::Boxed ? run_.layouts_in(result_.part<Value>()) : misfits_);
}

} // namespace troupe::vm
