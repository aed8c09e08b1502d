// Calls of the host's functions that change nothing: lane by lane, or once where that serves many lanes.

#include "troupe/vm/lanes/lane_pass.hpp"
#include "troupe/vm/string.hpp"

namespace troupe::vm {
namespace {

bool is_same_argument(const Value& a, const Value& b) {
    if (a.is_identical(b)) return true;
    return is_short_text(a) && is_short_text(b) && a.tag() == b.tag() && a.as<String>().equals(b.as<String>());
}

/// Lets the native's shortcut answer for the lanes that it can. Returns the rest.
Mask take_shortcut(LanePass& pass, std::size_t first) {
    Mask left = pass.lanes();
    const std::span<Value> operands = pass.values(first);
    const Native* native = native_for(*pass.work().node, operands.data(), rest_of(operands));
    if (native == nullptr || !native->lanes || native->lanes->shortcut == nullptr) return left;
    // More than the interpreter charges for any call that has a shortcut.
    constexpr std::uint64_t operations = 16;
    pass.run().machine().charge(operations);
    std::array<Value, lane_count> answers;
    native->lanes->shortcut(pass.run().host(), operands, left, answers);
    Mask answered;
    for_each_lane([&](std::size_t lane) { answered[lane] = pass.lanes()[lane] & ~left[lane]; });
    for_each_row(answered, [&](std::size_t lane) { pass.give(lane, answers[lane]); });
    return left;
}

/// The calls of one step that reads the host. Lanes that ask the same share an answer, if it did not depend on the
/// lane.
class Inquiry {
public:
    explicit Inquiry(LaneRun& run) : run_(run), pass_(run) {}

    void make() {
        const std::uint64_t budget = run_.machine().operations_left();
        const bool is_steady = pass_.work().is_steady;
        std::size_t first = first_row(pass_.lanes());
        if (first == lane_count) return;
        Mask left = is_steady ? take_shortcut(pass_, first) : pass_.lanes();
        const bool has_none_answered = left == pass_.lanes();
        first = first_row(left);
        if (first != lane_count) {
            ask(first);
            left[first] = 0;
        }
        if (last_ && is_steady && has_none_answered && is_shared() && pass_.fits(*last_)) {
            pass_.give_all(*last_);
            left.fill(0);
            if (is_alike_in_pass_ && !last_->is_counted())
                run_.answer() = {run_.host().stamp(), *last_, budget - run_.machine().operations_left()};
        }
        for_each_row(left, [&](std::size_t lane) {
            if (last_ && asks_the_same(lane) && is_shared()) {
                pass_.give(lane, *last_);
            } else {
                ask(lane);
            }
        });
        pass_.finish();
    }

private:
    void ask(std::size_t lane) {
        Machine& machine = run_.machine();
        // Not because the interpreter does, but so that an endless loop of slow calls soon ends here.
        machine.charge(1);
        last_.reset();
        pass_.attempt(lane, [&]() -> std::optional<Value> {
            const std::span<Value> operands = pass_.values(lane);
            const Native* native = native_for(*pass_.work().node, operands.data(), rest_of(operands));
            if (native == nullptr || !native->reading || run_.reader() == nullptr) {
                return evaluators::of_node(machine, pass_.work(), operands);
            }
            run_.host().begin_reading();
            Value result =
                native->reading->run({machine, *native, operands.data(), rest_of(operands)}, *run_.reader(), lane);
            // Instances that kept one object between them would later be charged for copying it.
            if (may_share_ && !(result.is_counted() && run_.program().keeps_values)) {
                last_ = result;
                asker_ = lane;
                is_known_alike_ = is_alike_in_pass_ = native->reading->is_alike;
            }
            return result;
        });
    }

    [[nodiscard]] bool asks_the_same(std::size_t lane) const {
        for (std::size_t index = 0; index < pass_.work().operands.size(); ++index) {
            if (!is_same_argument(pass_.operand(index).get(lane), pass_.operand(index).get(asker_))) return false;
        }
        return true;
    }

    /// Whether the last answer serves other lanes. After one that does not, none is tried.
    bool is_shared() {
        may_share_ = is_known_alike_ = is_known_alike_ || run_.host().was_reading_alike();
        return may_share_;
    }

    LaneRun& run_;
    LanePass pass_;
    std::optional<Value> last_;
    std::size_t asker_ = 0;
    bool is_alike_in_pass_ = false;
    bool is_known_alike_ = false;
    bool may_share_ = true;
};

void run_read_host(LaneCall& call) {
    LaneRun& run = LaneRun::of(call);
    const LaneRun::Answer& known = run.answer();
    if (known.stamp != run.host().stamp()) return Inquiry{run}.make();
    run.machine().charge(known.operations);
    run.cells(0, static_cast<const ByLane*>(call.data())->result).fill(known.value);
}

} // namespace

LaneKernels kernels::read_host() {
    return scalar_kernel(run_read_host);
}

} // namespace troupe::vm
