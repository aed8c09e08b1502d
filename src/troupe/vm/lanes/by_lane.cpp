#include "troupe/vm/lanes/by_lane.hpp"

#include "troupe/vm/interpreter/builders.hpp"
#include "troupe/vm/interpreter/places.hpp"
#include "troupe/vm/lanes/lane_run.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

Value* rest_of(std::span<Value> operands) {
    return operands.subspan(operands.empty() ? 0 : 1).data();
}

/// The one that a call reaches, or null.
const Native* native_for(Machine& machine, const Node& node, std::span<Value> operands) {
    if (node.kind == Kind::Method && !evaluators::no_own_method(machine, node, operands)) return nullptr;
    return node.natives->match(operands.data(), rest_of(operands));
}

std::optional<Value> call_pure(Machine& machine, const Node& node, std::span<Value> operands) {
    const Native* native = native_for(machine, node, operands);
    if (native == nullptr || !native->is_plain()) return std::nullopt;
    return native->run({machine, *native, operands.data(), rest_of(operands)});
}

bool is_same_argument(const Value& a, const Value& b) {
    // Comparing longer strings would have to be charged for.
    const auto is_short_text = [](const Value& value) {
        return value.is(Type::String) && value.tag() == 0 && value.as<String>().size < 256;
    };
    return a.is_identical(b) || (is_short_text(a) && is_short_text(b) && a.as<String>().equals(b.as<String>()));
}

/// One step's operands and results.
class Pass {
public:
    explicit Pass(LaneCall& call)
        : run_(LaneRun::of(call)), work_(*static_cast<const ByLane*>(call.data())),
          result_(run_.cells(0, work_.result)) {
        result_.zero();
    }

    [[nodiscard]] const ByLane& work() const { return work_; }
    [[nodiscard]] Cells operand(std::size_t index) const {
        std::size_t first = parts_of(work_.result);
        for (std::size_t before = 0; before < index; ++before) first += parts_of(work_.operands[before]);
        return run_.cells(first, work_.operands[index]);
    }

    template <class Visit>
    void visit_lanes(const Visit& visit) {
        for_each_row(run_.live_and_active(), visit);
        finish();
    }

    void finish() {
        if (any_failed_) run_.drop(failed_);
        if (work_.site == nullptr) return;
        if (any_misfit_) run_.guesses().missed(*work_.site, work_.result);
        if (work_.result == Layout::Boxed) tell_layout();
    }

    [[nodiscard, gnu::always_inline]] bool fits(const Value& value) const {
        return work_.result == Layout::Boxed || work_.result == layout_of(value, run_.literals());
    }

    /// `value` must outlive the run.
    [[gnu::always_inline]] void give(std::size_t lane, const Value& value) {
        if (fits(value)) [[likely]] {
            result_.put(lane, value);
        } else {
            any_misfit_ = true;
            fail(lane);
        }
    }

    /// It must fit, too.
    void give_all(const Value& value) { result_.fill(value); }

    [[nodiscard]] bool have_same_operands(std::size_t lane, std::size_t other) const {
        for (std::size_t index = 0; index < work_.operands.size(); ++index) {
            const Cells cells = operand(index);
            if (!is_same_argument(cells.get(lane), cells.get(other))) return false;
        }
        return true;
    }

    void evaluate(std::size_t lane) {
        evaluate_with(lane,
                      [&](std::span<Value> operands) { return work_.evaluate(run_.machine(), *work_.node, operands); });
    }

    template <class Evaluate>
    void evaluate_with(std::size_t lane, const Evaluate& compute) {
        std::vector<Value>& operands = run_.scratch();
        for (std::size_t index = 0, first = parts_of(work_.result); index < work_.operands.size(); ++index) {
            operands.push_back(run_.cells(first, work_.operands[index]).get(lane));
            first += parts_of(work_.operands[index]);
        }
        std::optional<Value> value;
        try {
            value = compute(operands);
        } catch (const Fault& fault) {
            if (fault.kind == Fault::Kind::Limit) throw;
        }
        operands.clear();
        if (!value) {
            fail(lane);
            return;
        }
        give(lane, *value);
        if (value->is_counted()) run_.keep(std::move(*value));
    }

private:
    void fail(std::size_t lane) {
        failed_[lane] = 1;
        any_failed_ = true;
    }

    void tell_layout() const {
        std::optional<Layout> common;
        for_each_row(run_.live_and_active(), [&](std::size_t lane) {
            const Value& value = result_.part<Value>()[lane];
            const Layout layout = value.tag() != 0 ? Layout::Boxed : layout_of(value.type());
            common = layout == common.value_or(layout) ? layout : Layout::Boxed;
        });
        if (common) run_.guesses().saw(*work_.site, *common);
    }

    LaneRun& run_;
    const ByLane& work_;
    Cells result_;
    Mask failed_{};
    bool any_failed_ = false;
    bool any_misfit_ = false;
};

void run_by_lane(LaneCall& call) {
    Pass pass{call};
    pass.visit_lanes([&](std::size_t lane) { pass.evaluate(lane); });
}

void run_read_host(LaneCall& call) {
    Pass pass{call};
    LaneRun& run = LaneRun::of(call);
    Machine& machine = run.machine();
    const Node& node = *pass.work().node;
    // The last result that other lanes may have too, and the lane that asked for it.
    std::optional<Value> shared;
    std::size_t asker = 0;

    const auto ask = [&](std::size_t lane) {
        // Not because the interpreter does, but so that an endless loop of slow calls soon ends here.
        machine.charge(1);
        pass.evaluate_with(lane, [&](std::span<Value> operands) -> std::optional<Value> {
            const Native* native = native_for(machine, node, operands);
            if (native == nullptr || !native->reading || run.reader() == nullptr) {
                return evaluators::of_node(machine, node, operands);
            }
            Value result =
                native->reading->run({machine, *native, operands.data(), rest_of(operands)}, *run.reader(), lane);
            // Instances that kept one object between them would later be charged for copying it.
            if (native->reading->is_alike && !(result.is_counted() && run.program().stores_boxed)) {
                shared = result;
                asker = lane;
            }
            return result;
        });
    };

    const Mask lanes = run.live_and_active();
    const auto first = static_cast<std::size_t>(std::ranges::find(lanes, 1) - lanes.begin());
    if (first == lane_count) return;
    ask(first);
    if (shared && pass.work().is_steady && pass.fits(*shared)) {
        pass.give_all(*shared);
        pass.finish();
        return;
    }
    pass.visit_lanes([&](std::size_t lane) {
        if (lane == first) return;
        if (shared && pass.have_same_operands(lane, asker)) {
            pass.give(lane, *shared);
        } else {
            ask(lane);
        }
    });
}

void run_look_up(LaneCall& call) {
    Pass pass{call};
    const Value* bases = pass.operand(0).part<Value>();
    const auto visit_with = [&](const auto& peek_at) {
        // Each lane's container is a cache miss. Asked for together, they overlap.
        for_each_row(LaneRun::of(call).live_and_active(), [&](std::size_t lane) {
            const auto* object = reinterpret_cast<const std::byte*>(bases[lane].object());
            if (!bases[lane].is_counted()) return;
            __builtin_prefetch(object);
            __builtin_prefetch(object + Prefetcher::line);
        });
        pass.visit_lanes([&](std::size_t lane) {
            if (const Value* stored = peek_at(lane)) [[likely]] {
                pass.give(lane, *stored);
            } else {
                pass.evaluate(lane);
            }
        });
    };
    if (pass.work().operands.size() == 1) {
        const Place::Step field{&pass.work().node->value.as<String>(), pass.work().likely_slot};
        visit_with([&](std::size_t lane) { return peek_field(bases[lane], field); });
    } else {
        const Cells indices = pass.operand(1);
        visit_with([&](std::size_t lane) { return peek_index(bases[lane], indices.get(lane)); });
    }
}

void run_array_size(LaneCall& call) {
    Pass pass{call};
    const Value* arrays = pass.operand(0).part<Value>();
    pass.visit_lanes([&](std::size_t lane) {
        if (arrays[lane].is(Type::Array)) [[likely]] {
            pass.give(lane, Value::integer(static_cast<std::int64_t>(arrays[lane].as<Array>().size())));
        } else {
            pass.evaluate(lane);
        }
    });
}

void run_store_boxed(LaneCall& call) {
    LaneRun& run = LaneRun::of(call);
    const Value* values = run.cells(0, Layout::Boxed).part<Value>();
    const Column& column = run.variable(run.number());
    for_each_row(call.active(), [&](std::size_t lane) {
        Value old = column.get(lane);
        if (old.is_identical(values[lane])) return;
        // Registers count no references, and another variable's new value may lie within this one's old.
        if (old.is_counted()) run.keep(std::move(old));
        run.store(lane, run.number(), values[lane]);
    });
}

} // namespace

std::optional<Value> evaluators::of_node(Machine& machine, const Node& node, std::span<Value> operands) {
    // A host's getters and operators need not be pure.
    if (std::ranges::contains(operands, Type::Foreign, &Value::type)) return std::nullopt;
    Value result;
    switch (node.kind) {
    case Kind::Unary: return apply(machine, node.unary, operands[0]);
    case Kind::Binary: return apply(machine, node.binary, std::move(operands[0]), operands[1]);
    case Kind::Update:
        // Growing it here would copy it, which the interpreter does not.
        if (operands[0].is_object()) return std::nullopt;
        update(machine, node.binary, operands[0], operands[1]);
        return std::move(operands[0]);
    case Kind::Field: return read_field(machine, operands[0], node.value.as<String>());
    case Kind::Index:
    case Kind::ForEach: return read_index(machine, operands[0], operands[1]);
    case Kind::NewArray: machine.charge_items(operands.size()); return Array::copy_of(machine.heap(), operands);
    case Kind::NewMap:
        machine.charge_items(operands.size());
        result = Map::with_keys_of(machine.heap(), node.value.as<Map>());
        std::ranges::move(operands, result.edit<Map>(machine.heap()).values().begin());
        return result;
    case Kind::Interpolate:
        result = make_string(machine.heap(), {});
        for (const Value& part : operands) interpolate(machine, result, part);
        return result;
    default: return call_pure(machine, node, operands);
    }
}

std::optional<Value> evaluators::same(Machine& /*machine*/, const Node& /*node*/, std::span<Value> operands) {
    return std::move(operands[0]);
}

std::optional<Value> evaluators::as_float(Machine& /*machine*/, const Node& /*node*/, std::span<Value> operands) {
    if (!operands[0].is_number()) return std::nullopt;
    return Value::number(operands[0].to_float());
}

std::optional<Value> evaluators::array_size(Machine& /*machine*/, const Node& /*node*/, std::span<Value> operands) {
    if (!operands[0].is(Type::Array)) return std::nullopt;
    return Value::integer(static_cast<std::int64_t>(operands[0].as<Array>().size()));
}

std::optional<Value> evaluators::no_own_method(Machine& /*machine*/, const Node& node, std::span<Value> operands) {
    if (own_method(operands[0], node.value.as<String>()) != nullptr) return std::nullopt;
    return Value{};
}

LaneKernels kernels::by_lane() {
    return scalar_kernel(run_by_lane);
}

LaneKernels kernels::look_up() {
    return scalar_kernel(run_look_up);
}

LaneKernels kernels::array_size() {
    return scalar_kernel(run_array_size);
}

LaneKernels kernels::read_host() {
    return scalar_kernel(run_read_host);
}

LaneKernels kernels::store_boxed() {
    return scalar_kernel(run_store_boxed);
}

} // namespace troupe::vm
