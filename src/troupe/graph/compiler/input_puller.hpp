#pragma once

#include "troupe/graph/compiler/code_writer.hpp"

#include <vector>

namespace troupe::graph {

/// How many of its inputs a step pulls, settings included: for a Call, up to the last that is wired or given.
[[nodiscard]] std::size_t inputs_used(const ResolvedNode& node);

/// Writes the code with which a step pulls its inputs: each pure node once, depth first, with data cycles cut.
class InputPuller {
public:
    /// `stored` has the cell of each flow node's stored output.
    InputPuller(const ResolvedGraph& graph, std::span<const IrCell> stored, CodeWriter& writer);

    /// The inputs of `step`, converted: no settings, and for a Call only the arguments that it passes. `event` is the
    /// one whose Flow wires lead to it.
    [[nodiscard]] std::vector<Operand> pull(NodeIndex step, NodeIndex event);
    /// The pure nodes of the last step.
    [[nodiscard]] std::uint32_t evaluated() const { return evaluated_; }

private:
    struct Visit {
        /// The step that reached it last, counting from 1.
        std::uint32_t step = 0;
        /// It has no cell while the node is being evaluated.
        Operand result;
        /// Its place in the order in which pure nodes were first evaluated, counting from 1.
        std::uint32_t rank = 0;
    };

    [[nodiscard]] Operand pull_input(NodeIndex node, std::size_t port);
    [[nodiscard]] Operand stored_output(OutputIndex output) const;
    void evaluate(NodeIndex node);
    [[nodiscard]] Operand emit_pure(NodeIndex node, std::span<const Operand> inputs);

    const ResolvedGraph& graph_;
    std::span<const IrCell> stored_;
    CodeWriter& writer_;
    std::vector<Visit> visits_;
    std::uint32_t steps_ = 0;
    std::uint32_t ranked_ = 0;
    std::uint32_t evaluated_ = 0;
    NodeIndex step_ = 0;
    NodeIndex event_ = 0;
    const Literal nil_;
};

} // namespace troupe::graph
