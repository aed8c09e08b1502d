#pragma once

// Runs a compiled graph with no world, against a host's own functions.

#include "troupe/base/diagnostic.hpp"
#include "troupe/graph/ir.hpp"
#include "troupe/graph/value.hpp"

#include <cstdint>
#include <expected>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace troupe::graph {

struct VmConfig {
    /// Operations in one run.
    std::uint32_t max_ops = 10'000;
    /// Registers: one for each pure node of the largest step.
    std::uint32_t max_stack = 256;
    /// Distinct names that one instance may set.
    std::uint32_t max_vars = 1'024;

    /// The defaults, but for `AETHER_SCRIPT_MAX_OPS`, `AETHER_SCRIPT_MAX_STACK` and `AETHER_SCRIPT_MAX_VARS` where they
    /// are set. Fails with an error for each that is not a positive whole number. One above 2^31 - 1 counts as that.
    [[nodiscard]] static std::expected<VmConfig, Diagnostics> from_env();

    bool operator==(const VmConfig&) const = default;
};

inline constexpr std::size_t max_joined_bytes = 65'536;
/// Both for one instance, the second in one frame.
inline constexpr std::size_t max_pending_delays = 1'024;
inline constexpr std::size_t max_messages = 1'024;

/// Why a run stopped.
struct RuntimeError {
    /// Up to `ApiError`, each is the WASM ABI's status of that name.
    enum class Kind : std::uint8_t {
        ExecutionLimitExceeded = 1,
        VariableLimitExceeded,
        ResourceLimitExceeded,
        DivisionByZero,
        TypeError,
        ApiError,
        StackOverflow,
    };

    Kind kind = Kind::ApiError;
    std::string message;
    /// The id of the node that failed. An `EngineApi` leaves it empty.
    std::string node;
    /// More than the message says, where that is known: the types that met, say.
    std::string hint;

    /// With the message that goes with the kind. For `ResourceLimitExceeded` it is that of a joined String.
    [[nodiscard]] static RuntimeError of(Kind kind, const VmConfig& config);

    bool operator==(const RuntimeError&) const = default;
};

/// The enumerator's own name, which is the `code` of its diagnostic.
[[nodiscard]] std::string_view name_of(RuntimeError::Kind kind);
[[nodiscard]] Diagnostic to_diagnostic(const RuntimeError& error, std::string file);

/// All that a graph can do to the world outside it.
class EngineApi {
public:
    virtual ~EngineApi() = default;

    /// `function` is a Call's function, `random` for the draw of a RandomRange, or the kind of an action: `Log`,
    /// `SetPosition` and so on. An action's arguments are its inputs in order, converted; an Entity may be a name.
    /// An error stops the run, and so does an exception, as an `ApiError`.
    virtual std::expected<Value, RuntimeError> call(std::string_view function, std::span<const Value> args) = 0;
};

/// One instance of a graph: its variables, its clock and its pending Delays. An error drops the Delays and pauses it,
/// so that each later call gives that error again. Use it from one thread at a time, and not from within its own call.
class ScriptVm {
public:
    using Outcome = std::expected<void, RuntimeError>;

    explicit ScriptVm(const IrProgram& program, const VmConfig& config = {});
    ~ScriptVm();
    ScriptVm(ScriptVm&&) noexcept;
    ScriptVm& operator=(ScriptVm&&) noexcept;

    /// Fires `OnStart`.
    Outcome execute(EngineApi& api);
    /// One frame: the clock grows by `dt`; then come the due Delays, `OnTimer` and `OnUpdate`.
    Outcome update(EngineApi& api, double dt);
    /// Fires each node of that kind of event now, with these for its data outputs. Use `deliver` for `OnMessage`.
    Outcome fire(EngineApi& api, NodeKind event, std::span<const Value> outputs = {});
    /// Fires each `OnMessage` of that channel now.
    Outcome deliver(EngineApi& api, std::string_view channel, const Value& message, Entity sender = {});

    [[nodiscard]] Variables variables() const;
    /// In seconds.
    [[nodiscard]] double clock() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::graph
