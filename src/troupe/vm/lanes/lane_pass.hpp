#pragma once

#include "troupe/vm/lanes/by_lane.hpp"
#include "troupe/vm/lanes/lane_run.hpp"

namespace troupe::vm {

/// The operands and results of a step whose `data` is a `ByLane`.
class LanePass {
public:
    explicit LanePass(LaneCall& call);
    ~LanePass() { values_.clear(); }
    LanePass(const LanePass&) = delete;
    LanePass& operator=(const LanePass&) = delete;

    [[nodiscard]] LaneRun& run() const { return run_; }
    [[nodiscard]] const ByLane& work() const { return work_; }
    [[nodiscard]] const Cells& operand(std::size_t index) const { return cells_[index]; }
    /// Those that are alive and active.
    [[nodiscard]] const Mask& lanes() const { return lanes_; }

    /// Each lane's container is a cache miss. Asked for together, they overlap.
    void prefetch_first_operand() const;
    /// After that, the same for the items of arrays that keep them elsewhere.
    void prefetch_items() const;

    /// The operands of one lane, but for the first `skipped`. They last until it is asked for the next.
    [[nodiscard]] std::span<Value> values(std::size_t lane, std::size_t skipped = 0) {
        for (std::size_t index = skipped; index < cells_.size(); ++index) values_[index] = cells_[index].get(lane);
        return std::span{values_}.subspan(skipped);
    }

    [[nodiscard, gnu::always_inline]] bool fits(const Value& value) const {
        return work_.result == Layout::Boxed || work_.result == layout_of(value, literals_);
    }

    /// `value` must outlive the run.
    [[gnu::always_inline]] void give(std::size_t lane, const Value& value) {
        if (fits(value)) [[likely]] {
            result_.put(lane, value);
        } else {
            misfits_ |= Guesses::bit_of(layout_of(value, literals_));
            failed_[lane] = 1;
        }
    }
    /// It must fit, too.
    void give_all(const Value& value) { result_.fill(value); }

    /// Gives the lane what `compute()` returns. It drops out if that is nothing, or an error.
    template <class Compute>
    void attempt(std::size_t lane, const Compute& compute) {
        try {
            if (std::optional<Value> value = compute()) [[likely]] {
                give(lane, *value);
                if (value->is_counted()) run_.keep(std::move(*value));
                return;
            }
        } catch (const Fault& fault) {
            if (fault.kind == Fault::Kind::Limit) throw;
        }
        failed_[lane] = 1;
    }
    /// With the work's evaluator.
    void evaluate(std::size_t lane);

    /// Drops the lanes that failed, and tells the guesses what it has seen.
    void finish();

private:
    LaneRun& run_;
    const ByLane& work_;
    const Literals& literals_;
    Cells result_;
    std::vector<Cells>& cells_;
    std::vector<Value>& values_;
    Mask lanes_;
    Mask failed_{};
    std::uint32_t misfits_ = 0;
};

} // namespace troupe::vm
