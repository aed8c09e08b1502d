#include "troupe/graph/compiler/frame.hpp"
#include "troupe/graph/compiler/input_puller.hpp"
#include "troupe/graph/validate.hpp"

#include <array>
#include <optional>
#include <tuple>
#include <utility>

namespace troupe::graph {
namespace {

/// Each step has the code of all the pure nodes that it reaches, which can come to the square of a graph's size. Past
/// this many the graph is compiled again, with routines.
constexpr std::uint32_t most_unshared_evaluations = 4'000;

/// Follows the Flow wires. They form a tree under each event, so each step is written once.
class FlowCompiler {
public:
    FlowCompiler(const ResolvedGraph& graph, bool shares_code)
        : graph_(graph), shares_code_(shares_code), stored_(lay_out_frame(graph, program_.frame)),
          writer_(program_, shares_code), puller_(graph, stored_, writer_), entry_of_(graph.nodes.size()),
          event_of_(graph.nodes.size()) {}

    /// Nothing if code is not shared, and should be.
    [[nodiscard]] std::optional<IrProgram> run() && {
        program_.name = graph_.name;
        for (const ResolvedNode& node : graph_.nodes) program_.nodes.push_back(node.id);
        list_entries();
        for (std::uint32_t entry = 0; entry < program_.entries.size(); ++entry) {
            const NodeIndex node = program_.entries[entry].node;
            writer_.emit(IrOpcode::Label, entry, node);
            writer_.emit(IrOpcode::Charge, 1, node);
            path(graph_.nodes[node].next.front());
            writer_.emit(IrOpcode::Return, 0, node);
        }
        if (is_too_long()) return std::nullopt;
        writer_.finish();
        return std::move(program_);
    }

private:
    [[nodiscard]] bool is_too_long() const { return !shares_code_ && evaluations_ > most_unshared_evaluations; }

    void list_entries() {
        const auto count = static_cast<NodeIndex>(graph_.nodes.size());
        for (NodeIndex node = 0; node < count; ++node) {
            if (info_of(graph_.nodes[node].kind).role != NodeRole::Event) continue;
            add_entry(node);
            for (std::vector<NodeIndex> pending{node}; !pending.empty();) {
                const NodeIndex reached = pending.back();
                pending.pop_back();
                event_of_[reached] = node;
                for (const std::optional<NodeIndex> next : graph_.nodes[reached].next) {
                    if (next) pending.push_back(*next);
                }
            }
        }
        for (NodeIndex node = 0; node < count; ++node) {
            if (graph_.nodes[node].kind == NodeKind::Delay && graph_.nodes[node].is_reached) add_entry(node);
        }
    }

    void add_entry(NodeIndex index) {
        const ResolvedNode& node = graph_.nodes[index];
        IrEntry entry{.kind = node.kind, .node = index};
        if (node.kind == NodeKind::OnTimer) entry.interval = std::get<double>(node.inputs.front().literal);
        if (node.kind == NodeKind::OnMessage) entry.channel = std::get<std::string>(node.inputs.front().literal);
        program_.entries.push_back(std::move(entry));
        entry_of_[index] = writer_.new_label(IrLabel::Entry);
    }

    /// Recurses only where the graph nests, so with frames that hold little.
    void path(std::optional<NodeIndex> next) {
        while (next && !is_too_long()) {
            const NodeIndex step = *next;
            const ResolvedNode& node = graph_.nodes[step];
            next.reset();
            if (node.kind == NodeKind::Branch) {
                const std::uint32_t otherwise = open_branch(step);
                path(node.next[0]);
                writer_.emit(IrOpcode::Jump, otherwise + 1, step);
                writer_.emit(IrOpcode::Label, otherwise, step);
                path(node.next[1]);
                writer_.emit(IrOpcode::Label, otherwise + 1, step);
            } else if (node.kind == NodeKind::ForLoop) {
                const Loop loop = open_loop(step);
                path(node.next[0]);
                close_loop(step, loop);
                next = node.next[1];
            } else if (node.kind == NodeKind::Sequence) {
                writer_.emit(IrOpcode::Charge, 1, step);
                for (const std::optional<NodeIndex> part : node.next) path(part);
            } else {
                act(step);
                if (node.kind != NodeKind::Delay) next = node.next.front();
            }
        }
    }

    /// Charges for the step, and pulls its inputs.
    std::vector<Operand> begin_step(NodeIndex step) {
        const std::size_t charge = program_.code.size();
        writer_.emit(IrOpcode::Charge, 1, step);
        std::vector<Operand> inputs = puller_.pull(step, event_of_[step]);
        program_.code[charge].index += puller_.evaluated();
        evaluations_ += puller_.evaluated();
        if (puller_.evaluated() > program_.registers) {
            program_.registers = puller_.evaluated();
            program_.largest_step = step;
        }
        return inputs;
    }

    /// Gives its `Else` label. The next is its `EndIf`.
    [[gnu::noinline]] std::uint32_t open_branch(NodeIndex step) {
        const IrCell mark = writer_.first_free();
        const std::vector<Operand> inputs = begin_step(step);
        const std::uint32_t otherwise = writer_.new_label(IrLabel::Else);
        std::ignore = writer_.new_label(IrLabel::EndIf);
        writer_.emit({.opcode = IrOpcode::Branch, .index = otherwise, .node = step}, inputs);
        writer_.free_registers(mark);
        return otherwise;
    }

    struct Loop {
        /// Its `Loop` label. The next is its `EndLoop`.
        std::uint32_t head = 0;
        IrCell counter = no_cell;
        IrCell first_free = no_cell;
    };

    [[gnu::noinline]] Loop open_loop(NodeIndex step) {
        // Beyond its two inputs, so that these registers are its own.
        constexpr std::size_t counter_port = 2;
        const IrCell outside = writer_.first_free();
        const Operand counter{writer_.register_for(step, counter_port), DataType::Int};
        const Operand end{writer_.register_for(step, counter_port + 1), DataType::Int};
        const IrCell inside = writer_.first_free();
        const std::vector<Operand> bounds = begin_step(step);
        writer_.convert(bounds[0], DataType::Int, counter.cell, step);
        writer_.convert(bounds[1], DataType::Int, end.cell, step);
        writer_.free_registers(inside);

        const std::uint32_t head = writer_.new_label(IrLabel::Loop);
        const std::uint32_t done = writer_.new_label(IrLabel::EndLoop);
        const Operand goes_on{writer_.register_for(step, CodeWriter::result_port), DataType::Bool};
        writer_.emit(IrOpcode::Label, head, step);
        writer_.emit({.opcode = IrOpcode::BinaryOp,
                      .op = IrBinaryOp::Less,
                      .type = DataType::Bool,
                      .target = goes_on.cell,
                      .node = step},
                     std::array{counter, end});
        writer_.emit({.opcode = IrOpcode::Branch, .index = done, .node = step}, {&goes_on, 1});
        writer_.emit(IrOpcode::Charge, 1, step);
        if (stored_[step] != no_cell) writer_.convert(counter, DataType::Int, stored_[step], step);
        writer_.free_registers(inside);
        return {head, counter.cell, outside};
    }

    [[gnu::noinline]] void close_loop(NodeIndex step, const Loop& loop) {
        writer_.emit(
            {.opcode = IrOpcode::BinaryOp,
             .op = IrBinaryOp::Add,
             .type = DataType::Int,
             .target = loop.counter,
             .node = step},
            std::array{Operand{loop.counter, DataType::Int}, Operand{.type = DataType::Int, .literal = &one_}});
        writer_.emit(IrOpcode::Jump, loop.head, step);
        writer_.emit(IrOpcode::Label, loop.head + 1, step);
        writer_.free_registers(loop.first_free);
    }

    /// A step that is one call.
    [[gnu::noinline]] void act(NodeIndex step) {
        const ResolvedNode& node = graph_.nodes[step];
        const IrCell mark = writer_.first_free();
        const std::vector<Operand> inputs = begin_step(step);
        IrInstruction call{.opcode = IrOpcode::Call, .target = stored_[step], .node = step};
        if (node.kind == NodeKind::Delay) {
            call.callee = IrCallee::Delay;
            call.index = entry_of_[step];
        } else if (node.kind == NodeKind::SetVariable) {
            call.callee = IrCallee::SetVariable;
        } else if (node.kind == NodeKind::Call) {
            call.index = writer_.function_named(std::get<std::string>(node.inputs.front().literal));
        } else {
            call.index = writer_.function_named(name_of(node.kind));
        }
        writer_.emit(std::move(call), inputs);
        writer_.free_registers(mark);
    }

    const ResolvedGraph& graph_;
    bool shares_code_;
    IrProgram program_;
    std::vector<IrCell> stored_;
    CodeWriter writer_;
    InputPuller puller_;
    /// By node.
    std::vector<std::uint32_t> entry_of_;
    std::vector<NodeIndex> event_of_;
    std::uint32_t evaluations_ = 0;
    const Literal one_{std::int64_t{1}};
};

} // namespace

IrProgram compile(const ResolvedGraph& graph) {
    std::optional<IrProgram> program = FlowCompiler{graph, false}.run();
    return program ? std::move(*program) : *FlowCompiler{graph, true}.run();
}

std::expected<IrProgram, std::vector<GraphError>> compile(const NodeGraph& graph) {
    Validation validation = validate_graph(graph);
    if (!validation.resolved) return std::unexpected{std::move(validation.errors)};
    return compile(*validation.resolved);
}

} // namespace troupe::graph
