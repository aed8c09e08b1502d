#pragma once

// The one table of node kinds, which the validator, the compiler, the layout and the palette all read.

#include "troupe/graph/data_type.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace troupe::graph {

enum class NodeKind : std::uint8_t {
    OnStart,
    OnUpdate,
    OnTimer,
    OnMessage,
    OnInteract,
    OnEnter,
    OnExit,
    OnCollision,
    Branch,
    ForLoop,
    Sequence,
    Delay,
    SetPosition,
    SetRotation,
    PlayAnimation,
    PlaySound,
    SpawnEntity,
    DestroyEntity,
    SendMessage,
    Log,
    Call,
    SetVariable,
    GetVariable,
    Add,
    Subtract,
    Multiply,
    Divide,
    Lerp,
    Clamp,
    RandomRange,
    Equal,
    NotEqual,
    Greater,
    Less,
    And,
    Or,
    Not,
    /// What a file named but the table lacks. It has no ports, and no valid graph holds one.
    Unknown,
};

/// An event starts a run. A flow node is a step, and alone has the Flow input `in`. A pure node has no Flow ports.
enum class NodeRole : std::uint8_t { Event, Flow, Pure };

/// The palette's headings.
enum class NodeCategory : std::uint8_t { Event, FlowControl, Action, Variable, Math, Condition };

struct InputInfo {
    std::string_view name;
    DataType type = DataType::Any;
    /// Nil for a required setting, which has none.
    Literal default_value;
    /// It takes a literal but no wire.
    bool is_setting = false;
    bool is_required = false;
};

struct OutputInfo {
    std::string_view name;
    DataType type = DataType::Any;
};

struct NodeKindInfo {
    NodeKind kind = NodeKind::Unknown;
    std::string_view name;
    NodeRole role = NodeRole::Pure;
    NodeCategory category = NodeCategory::Math;
    /// Settings and data inputs, in the order that a step pulls them. The Flow input is not among them.
    std::vector<InputInfo> inputs;
    std::vector<std::string_view> flow_outputs;
    /// The data outputs.
    std::vector<OutputInfo> outputs;
    /// One sentence, for a palette.
    std::string_view summary;
};

/// Every kind but `Unknown`, in the order of `NodeKind`.
[[nodiscard]] std::span<const NodeKindInfo> node_kinds();
[[nodiscard]] const NodeKindInfo& info_of(NodeKind kind);
[[nodiscard]] std::optional<NodeKind> find_node_kind(std::string_view name);

[[nodiscard]] std::string_view name_of(NodeKind kind);
/// "Event", "Flow Control" and so on.
[[nodiscard]] std::string_view name_of(NodeCategory category);

/// Whether the type of its `result` follows from those of its first two inputs, `a` and `b`.
[[nodiscard]] constexpr bool is_arithmetic(NodeKind kind) {
    return kind == NodeKind::Add || kind == NodeKind::Subtract || kind == NodeKind::Multiply ||
           kind == NodeKind::Divide || kind == NodeKind::Lerp;
}

/// What an arithmetic node gives for operands of these types: `Any` if either is `Any`, and nothing for an error.
[[nodiscard]] std::optional<DataType> arithmetic_result(NodeKind kind, DataType a, DataType b);

} // namespace troupe::graph
