#pragma once

// The natives that lowered code calls for what the VM has no operator for. Most bear the name of a kind of node, which
// is then what `why_not` shows.

#include "troupe/graph/run/environment.hpp"
#include "troupe/vm/machine.hpp"
#include "troupe/vm/native.hpp"

#include <string_view>
#include <vector>

namespace troupe::graph {

class Executable;

/// A Call has eight, and no action has more.
inline constexpr std::size_t most_arguments = 8;

/// What natives can reach during a run on the interpreter.
class RunHost final : public vm::Host {
public:
    RunHost(const Executable& running, Environment* outside, std::vector<vm::Value>& storage)
        : executable(running), environment(outside), cells(storage) {}

    [[nodiscard]] static RunHost& of(const vm::Call& call) { return static_cast<RunHost&>(call.machine.host()); }

    const Executable& executable;
    /// Null while an instance starts.
    Environment* environment;
    /// The frame as the host reads and writes it; and every cell, for code that keeps none in the VM's registers.
    std::vector<vm::Value>& cells;

private:
    // A graph prints and tells the time through its `Environment`.
    void print(std::string_view /*text*/) override {}
    void debug(std::string_view /*text*/) override {}
    [[nodiscard]] double now() override { return 0; }
    void sleep(double /*seconds*/) override {}
};

namespace builtin {
/// (cell)
inline constexpr std::string_view load = "load$";
/// (cell, value)
inline constexpr std::string_view store = "store$";
/// (variable) Counts one with a literal name, as it is first set.
inline constexpr std::string_view claim = "claim$";
/// () Fails with `ExecutionLimitExceeded`.
inline constexpr std::string_view exhausted = "exhausted$";
/// () It stands among the calls of the host, which may have a lane form for it.
inline constexpr std::string_view random = "random$";
} // namespace builtin

/// `Add`, `Subtract`, `Multiply`, `Divide`, `Lerp`, `Clamp` and `Equal`; and a conversion under the name of each type.
/// They have lane forms.
void add_pure_builtins(vm::Natives& natives);
/// `GetVariable` and `SetVariable` for computed names, `Delay` (entry, seconds), and those of `builtin` but `random`.
void add_host_builtins(vm::Natives& natives);

/// Calls the `Environment`, with arguments of any type.
[[nodiscard]] vm::Native engine_native(std::string_view name, std::size_t arity);
/// Stands for the action `name` with "self" as its entity, and takes the other input.
[[nodiscard]] vm::Native engine_native_on_self(std::string_view name);

} // namespace troupe::graph
