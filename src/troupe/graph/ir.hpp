#pragma once

// The flat register program that a graph compiles to. The VM and the WASM writer both start from it.
//
// The code is one run of `Label ... Return` for each entry, in order, and then one for each routine. `Return` stands
// nowhere else. Jumps nest, and make only these two shapes, which a label's kind tells apart:
//
//         Branch c, Else              Label Loop
//         ...                         ...
//         Jump EndIf                  Branch c, EndLoop
//         Label Else                  ...
//         ...                         Jump Loop
//         Label EndIf                 Label EndLoop

#include "troupe/graph/graph_error.hpp"
#include "troupe/graph/node_graph.hpp"
#include "troupe/graph/node_kind.hpp"
#include "troupe/graph/resolved_graph.hpp"
#include "troupe/graph/value.hpp"

#include <compare>
#include <cstdint>
#include <expected>
#include <string>
#include <vector>

namespace troupe::graph {

/// Holds one value during a run. The first `IrProgram::frame` are the stored outputs, and the rest are registers,
/// which are always written before they are read.
using IrCell = std::uint32_t;

enum class IrOpcode : std::uint8_t {
    /// `target` = `constants[index]`. Only the next instruction of another kind reads it.
    LoadConst,
    /// `target` = `op` of two operands. The target may be one of them.
    BinaryOp,
    /// `target` = the negation of a Bool.
    Not,
    /// Goes to the label `index` if its operand, a Bool, is false.
    Branch,
    /// Goes to the label `index`.
    Jump,
    /// The place of the label `index`.
    Label,
    /// `target` = what `callee` gives for the operands.
    Call,
    Return,
    /// Counts `index` operations, or fails with `ExecutionLimitExceeded` if the run would then have too many.
    Charge,
};

enum class IrBinaryOp : std::uint8_t {
    // Of any two values, by the rules of arithmetic. A number that meets a Vec3 is first rounded to 32 bits, and a
    // divisor is tested for zero after that.
    Add,
    Subtract,
    Multiply,
    Divide,
    // Of any two values.
    Equal,
    NotEqual,
    /// Of two Floats.
    Greater,
    /// Of two Floats, or in the head of a loop of two Ints.
    Less,
    // Of two Bools.
    And,
    Or,
};

enum class IrCallee : std::uint8_t {
    /// The host's function or action named `functions[index]`: a Call's function, or a kind such as `Log`.
    Engine,
    /// (name String)
    GetVariable,
    /// (name String, value)
    SetVariable,
    /// (value) To the instruction's `type`, or `TypeError`. It is a copy if that is `Any` or the value's own.
    Convert,
    /// (value Float, min Float, max Float)
    Clamp,
    /// (a, b, t Float) Two Ints become Floats first. With a Vec3, all three are rounded to 32 bits first.
    Lerp,
    /// (min Float, max Float)
    RandomRange,
    /// (seconds Float) Has the host run the entry `index` later, on a copy of the frame.
    Delay,
    /// Runs the routine at the label `index`, on the same cells. A routine is straight code that evaluates pure nodes
    /// for several steps and calls no other routine. Only a graph that would otherwise be very long has any.
    Routine,
};

/// The `target` of a `Call` whose result is not wanted.
inline constexpr IrCell no_cell = UINT32_MAX;

struct IrInstruction {
    IrOpcode opcode = IrOpcode::Return;
    IrBinaryOp op = IrBinaryOp::Add;
    IrCallee callee = IrCallee::Engine;
    /// What it is certain to write to `target`; `Any` if that is not known, or nil. An Entity may be a name.
    DataType type = DataType::Any;
    IrCell target = no_cell;
    std::uint32_t index = 0;
    /// The node that it stands for, and that its errors name.
    NodeIndex node = 0;
    std::vector<IrCell> operands;

    auto operator<=>(const IrInstruction&) const = default;
};

enum class IrLabel : std::uint8_t { Entry, Routine, Else, EndIf, Loop, EndLoop };

/// Where a run starts. An event finds its data outputs in the first cells of the frame, and nil in the others.
struct IrEntry {
    /// An event's, or `Delay`.
    NodeKind kind = NodeKind::OnStart;
    NodeIndex node = 0;
    /// The settings of `OnTimer` and `OnMessage`.
    double interval = 0;
    std::string channel;
};

struct IrProgram {
    std::string name;
    /// The ids of all nodes, in byte order.
    std::vector<std::string> nodes;
    /// Every event in order of id, then every Delay that can be reached. Entry n starts at label n.
    std::vector<IrEntry> entries;
    std::vector<IrInstruction> code;
    std::vector<IrLabel> labels;
    std::vector<Literal> constants;
    std::vector<std::string> functions;
    /// The cells that hold stored outputs; at least 2.
    std::uint32_t frame = 2;
    /// All the cells that the code uses, the frame's among them.
    std::uint32_t cells = 2;
    /// What `VmConfig::max_stack` limits: the pure nodes of the largest reachable step; and that step.
    std::uint32_t registers = 0;
    NodeIndex largest_step = 0;
};

[[nodiscard]] IrProgram compile(const ResolvedGraph& graph);
/// Validates first, letting a `Call` name any function.
[[nodiscard]] std::expected<IrProgram, std::vector<GraphError>> compile(const NodeGraph& graph);

/// One instruction a line, for people. It ends with a newline.
[[nodiscard]] std::string text_of(const IrProgram& program);

} // namespace troupe::graph
