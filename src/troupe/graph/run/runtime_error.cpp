#include "troupe/graph/script_vm.hpp"

#include <array>
#include <format>
#include <utility>

namespace troupe::graph {

RuntimeError RuntimeError::of(Kind kind, const VmConfig& config) {
    const auto passed = [kind](std::string_view what, std::uint32_t limit, std::string_view variable) {
        return RuntimeError{kind, std::format("{} passed the limit of {} (`{}`)", what, limit, variable)};
    };
    switch (kind) {
    case Kind::ExecutionLimitExceeded:
        return passed("the operations in one run", config.max_ops, "AETHER_SCRIPT_MAX_OPS");
    case Kind::VariableLimitExceeded:
        return passed("the variables of this instance", config.max_vars, "AETHER_SCRIPT_MAX_VARS");
    case Kind::StackOverflow: return passed("the pure nodes of one step", config.max_stack, "AETHER_SCRIPT_MAX_STACK");
    case Kind::ResourceLimitExceeded:
        return {kind, std::format("the bytes in a joined String passed the limit of {}", max_joined_bytes)};
    case Kind::DivisionByZero: return {kind, "division by zero"};
    case Kind::TypeError: return {kind, "an input of this node has a value of the wrong type"};
    case Kind::ApiError: break;
    }
    return {kind, "a call failed"};
}

std::string_view name_of(RuntimeError::Kind kind) {
    constexpr std::array<std::string_view, 7> names{"ExecutionLimitExceeded",
                                                    "VariableLimitExceeded",
                                                    "ResourceLimitExceeded",
                                                    "DivisionByZero",
                                                    "TypeError",
                                                    "ApiError",
                                                    "StackOverflow"};
    return names.at(std::to_underlying(kind) - 1U);
}

Diagnostic to_diagnostic(const RuntimeError& error, std::string file) {
    return {.phase = Phase::Runtime,
            .code = std::string{name_of(error.kind)},
            .message = error.message,
            .file = std::move(file),
            .hint = error.hint,
            .node = error.node};
}

} // namespace troupe::graph
