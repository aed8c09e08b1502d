#pragma once

#include "troupe/backends/graph/function_index.hpp"
#include "troupe/graph/node_kind.hpp"
#include "troupe/graph/script_vm.hpp"

#include <expected>
#include <optional>
#include <span>
#include <string_view>

namespace troupe::graph {

/// The kind of action of that name, from `SetPosition` to `Log`.
[[nodiscard]] std::optional<NodeKind> find_action(std::string_view name);

/// Whether an action may be given `value` for that input. An Entity may be a name.
[[nodiscard]] bool is_converted_for(const InputInfo& input, const Value& value);

/// What the action nodes do in a world.
struct Actions {
    WorldContext& world;
    const FunctionIndex& functions;
    /// The id of the node, for warnings.
    std::string_view node;

    /// Fails unless `args` are its inputs, converted, which a module that was written by hand may get wrong. Throws
    /// as the context does.
    [[nodiscard]] std::expected<Value, RuntimeError> perform(NodeKind action, std::span<const Value> args) const;
};

} // namespace troupe::graph
