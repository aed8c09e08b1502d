#pragma once

#include "troupe/backends/rhai/call_variables.hpp"
#include "troupe/script/script_backend.hpp"
#include "troupe/vm/machine.hpp"
#include "troupe/vm/program.hpp"
#include "troupe/vm/suspension.hpp"

namespace troupe::rhai {

/// Joins a running script to the hook call that the `ScriptHost` has opened for it.
class InstanceHost final : public vm::Host, public CallSite {
public:
    void print(std::string_view text) override { context->log(LogLevel::Info, text); }
    void debug(std::string_view text) override { context->log(LogLevel::Debug, text); }
    [[nodiscard]] double now() override { return context->elapsed(); }
    void sleep(double /*seconds*/) override {
        vm::fail("SleepNotAllowed", "`sleep` would stop the whole game", "count down with `dt` instead");
    }

    [[nodiscard]] vm::Fault::Place here() const { return suspended.is_empty() ? machine->place() : suspended.place(); }

    [[nodiscard]] ScriptPlace place() const override {
        const vm::Fault::Place at = here();
        return {at.function->source, at.span};
    }

    [[nodiscard]] std::optional<Span> span_in(const SourceFile& file) const override {
        const vm::Fault::Place at = here();
        return at.function->source.get() == &file ? std::optional{at.span} : std::nullopt;
    }

    void charge(std::uint64_t operations) const override { machine->charge(operations); }

    /// Null while `props()` runs.
    GroupRun* run = nullptr;
    std::size_t row = 0;
    WorldContext* context = nullptr;
    /// The one that makes the call. For `props()` and in lanes, each native that uses `context` sets it.
    vm::Machine* machine = nullptr;
    /// Clear them as each call ends or waits.
    CallVariables variables;

    bool may_wait = false;
    /// The call, if `wait` has just ended it; and for how long.
    vm::Suspension suspended;
    double wait_seconds = 0;
};

} // namespace troupe::rhai
