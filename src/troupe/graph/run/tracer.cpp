#include "troupe/graph/run/tracer.hpp"

#include <tuple>
#include <utility>

namespace troupe::graph {
namespace {

using Answer = std::expected<Value, RuntimeError>;

// No function that a Call can name has a `$`.
constexpr std::string_view step_probe = "step$";
constexpr std::string_view value_probe = "value$";

/// Adds a call of the host after each step begins, and after each output gets its value.
IrProgram with_probes(IrProgram program) {
    std::vector<bool> is_pure(program.nodes.size(), true);
    for (const IrInstruction& instruction : program.code) {
        if (instruction.opcode == IrOpcode::Charge) is_pure[instruction.node] = false;
    }
    const auto gives_output = [&](const IrInstruction& instruction) {
        if (instruction.target == no_cell || instruction.opcode == IrOpcode::LoadConst) return false;
        return instruction.target < program.frame ||
               (is_pure[instruction.node] && instruction.callee != IrCallee::Convert);
    };
    const auto first = static_cast<std::uint32_t>(program.functions.size());
    program.functions.emplace_back(step_probe);
    program.functions.emplace_back(value_probe);

    bool starts_run = false;
    for (const IrInstruction& instruction : std::exchange(program.code, {})) {
        program.code.push_back(instruction);
        const NodeIndex node = instruction.node;
        if (instruction.opcode == IrOpcode::Charge && !starts_run) {
            program.code.push_back({.opcode = IrOpcode::Call, .index = first, .node = node});
        } else if (gives_output(instruction)) {
            program.code.push_back(
                {.opcode = IrOpcode::Call, .index = first + 1, .node = node, .operands = {instruction.target}});
        }
        starts_run = instruction.opcode == IrOpcode::Label && program.labels[instruction.index] == IrLabel::Entry;
    }
    return program;
}

class Recording final : public Environment {
public:
    explicit Recording(Environment& real) : real_(real) {}

    Answer call(std::string_view function, std::span<const Value> args) override {
        return answers.emplace_back(real().call(function, args));
    }
    std::expected<double, RuntimeError> random() override {
        std::expected<double, RuntimeError> drawn = real().random();
        answers.emplace_back(drawn);
        return drawn;
    }
    std::expected<void, RuntimeError> delay(std::uint32_t entry, double seconds,
                                            std::span<const Value> frame) override {
        std::expected<void, RuntimeError> added = real().delay(entry, seconds, frame);
        answers.push_back(added.transform([] { return Value{}; }));
        return added;
    }

    std::vector<Answer> answers;

private:
    Environment& real() {
        real_.node = node;
        return real_;
    }

    Environment& real_;
};

class Replay final : public Environment {
public:
    Replay(std::span<Answer> answers, const Executable& executable, GraphTrace& trace, double now)
        : answers_(answers), executable_(executable), trace_(trace), now_(now) {}

    NodeTrace& note(NodeIndex index) {
        NodeTrace& noted = trace_.nodes[executable_.node_id(index)];
        noted.active_at = now_;
        return noted;
    }

    Answer call(std::string_view function, std::span<const Value> args) override {
        if (function == step_probe) {
            note(node).reached_at = now_;
        } else if (function == value_probe) {
            note(node).outputs[0] = args[0];
        } else {
            return next();
        }
        return Value{};
    }
    std::expected<double, RuntimeError> random() override {
        return next().transform([](const Value& drawn) { return std::get<double>(drawn); });
    }
    std::expected<void, RuntimeError> delay(std::uint32_t /*entry*/, double /*seconds*/,
                                            std::span<const Value> /*frame*/) override {
        return next().transform([](const Value&) {});
    }

private:
    /// The real run may have ended sooner, for want of memory that it shares with others.
    Answer next() {
        if (answers_.empty()) return std::unexpected{RuntimeError{}};
        Answer answer = std::move(answers_.front());
        answers_ = answers_.subspan(1);
        return answer;
    }

    std::span<Answer> answers_;
    const Executable& executable_;
    GraphTrace& trace_;
    double now_;
};

} // namespace

Tracer::Tracer(const IrProgram& program, const VmConfig& config, const Limits& limits)
    : entries_(program.entries), probed_(
                                     with_probes(program), config, [](vm::Natives&, const vm::Native&) {}, nullptr),
      allowance_(limits), scratch_(probed_, allowance_) {}

Instances::Outcome Tracer::follow(std::uint32_t entry, std::span<const Value> frame, const Variables& variables,
                                  Environment& environment, Run run, GraphTrace& trace, double now) {
    Recording recording{environment};
    Instances::Outcome outcome = run(recording);

    Replay replay{recording.answers, probed_, trace, now};
    NodeTrace& origin = replay.note(entries_[entry].node);
    for (std::size_t output = 0; output < info_of(entries_[entry].kind).outputs.size(); ++output) {
        origin.outputs.at(output) = frame[output];
    }
    if (scratch_.start(0, variables, runner_)) {
        std::ignore = scratch_.run(0, entry, frame, replay, runner_);
        trace.variables = scratch_.variables(0);
    }
    scratch_.chunk().release(0);
    return outcome;
}

} // namespace troupe::graph
