#include "troupe/backends/rhai/rhai_program.hpp"

#include "troupe/backends/rhai/instance_host.hpp"
#include "troupe/backends/rhai/value_viewer.hpp"

#include <utility>

namespace troupe::rhai {
namespace {

/// A crowd mostly fails alike, and describing a fault can mean a search of every name.
class FaultDescriber {
public:
    const Diagnostic& describe(const vm::Fault& fault) {
        if (fault.trace != trace_ || fault.message != last_.message || fault.code != last_.code) {
            trace_ = fault.trace;
            last_ = vm::describe(fault);
        }
        return last_;
    }

private:
    std::vector<vm::Fault::Place> trace_;
    Diagnostic last_;
};

/// Makes `call(row, host)` for each of `rows`, as one hook call.
template <class Call>
void interpret(const GroupRows& rows, GroupRun& run, const Call& call) {
    InstanceHost host;
    host.run = &run;
    FaultDescriber faults;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows[row] == 0) continue;
        host.row = row;
        host.context = run.begin_call(row, host);
        if (host.context == nullptr) return;
        const auto outcome = call(row, host);
        host.variables.clear();
        if (outcome || outcome.error().kind == vm::Fault::Kind::Exit) [[likely]] {
            run.end_call();
        } else {
            run.fail_call(faults.describe(outcome.error()), outcome.error().kind == vm::Fault::Kind::Limit);
        }
    }
}

} // namespace

class RhaiProgram::Group final : public ScriptGroup {
public:
    explicit Group(RhaiProgram& program) : program_(&program), chunk_(*program.code_, program.allowance_) {}

    std::size_t run(ScriptHook hook, GroupRun& run) override {
        vm::Runner& runner = *(*program_->runners_)[run.worker()];
        switch (hook) {
        case ScriptHook::TopLevel:
            interpret(run.rows(), run,
                      [&](std::size_t row, vm::Host& host) { return runner.start(chunk_, row, host); });
            return 0;
        case ScriptHook::Init: call_each(runner, run.rows(), run, *program_->init_, {}); return 0;
        case ScriptHook::Update: return call_in_lanes(runner, run, *program_->update_);
        default: break;
        }
        std::unreachable();
    }

    void release(std::size_t row) override { chunk_.release(row); }
    void drop_waits(std::size_t /*row*/) override {}
    void set_prop(std::size_t /*row*/, std::size_t /*prop*/, const ScriptValue& /*value*/) override {}
    void switch_to(ScriptProgram& /*program*/) override {}

    void visit_variables(std::size_t row, ron::Visitor& visitor) const override {
        const std::vector<vm::Value> values = variables(row);
        ValueViewer viewer{visitor};
        for (std::size_t index = 0; index < values.size(); ++index) {
            const vm::Global& global = program_->code_->globals[index];
            if (global.hidden) continue;
            visitor.string(global.name);
            viewer.show(values[index]);
        }
    }

    [[nodiscard]] std::uint64_t hash_variables(std::size_t row) const override {
        return program_->hasher_.hash(variables(row));
    }

private:
    void call_each(vm::Runner& runner, const GroupRows& rows, GroupRun& run, const vm::Function& function,
                   std::span<const vm::Value> arguments) {
        interpret(rows, run,
                  [&](std::size_t row, vm::Host& host) { return runner.call(chunk_, row, function, arguments, host); });
    }

    std::size_t call_in_lanes(vm::Runner& runner, GroupRun& run, vm::Hook& hook) {
        const vm::Value dt = vm::Value::number(run.dt());
        const std::span<const vm::Value> arguments{&dt, hook.function().parameters.size()};
        GroupRows rows = run.rows();
        std::size_t finished = 0;
        if (vm::LaneHost* lanes = run.lanes()) {
            const auto* next = static_cast<const Group*>(run.next());
            InstanceHost reader;
            reader.run = &run;
            finished = runner.run_lanes(hook, chunk_, next != nullptr ? &next->chunk_ : nullptr, arguments, rows,
                                        *lanes, &reader);
        }
        if (vm::count_rows(rows) != 0) call_each(runner, rows, run, hook.function(), arguments);
        return finished;
    }

    [[nodiscard]] std::vector<vm::Value> variables(std::size_t row) const {
        std::vector<vm::Value> values(chunk_.is_started(row) ? program_->code_->globals.size() : 0);
        for (std::size_t index = 0; index < values.size(); ++index) values[index] = chunk_.get(row, index);
        return values;
    }

    RhaiProgram* program_;
    vm::Chunk chunk_;
};

RhaiProgram::RhaiProgram(std::shared_ptr<const vm::Natives> natives, std::unique_ptr<vm::Program> code,
                         const Hooks& hooks, const Runners& runners, const Limits& limits)
    : natives_(std::move(natives)), code_(std::move(code)), runners_(&runners), init_(hooks.init), allowance_(limits) {
    if (hooks.update != nullptr) update_.emplace(*hooks.update);
}

bool RhaiProgram::has_hook(ScriptHook hook) const {
    switch (hook) {
    case ScriptHook::TopLevel: return true;
    case ScriptHook::Init: return init_ != nullptr;
    case ScriptHook::Update: return update_.has_value();
    default: return false;
    }
    std::unreachable();
}

std::unique_ptr<ScriptGroup> RhaiProgram::make_group() {
    return std::make_unique<Group>(*this);
}

} // namespace troupe::rhai
