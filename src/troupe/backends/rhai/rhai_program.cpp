#include "troupe/backends/rhai/rhai_program.hpp"

#include "troupe/backends/rhai/code_reach.hpp"
#include "troupe/backends/rhai/instance_host.hpp"
#include "troupe/backends/rhai/migration.hpp"
#include "troupe/backends/rhai/script_values.hpp"
#include "troupe/backends/rhai/value_viewer.hpp"
#include "troupe/backends/rhai/waits.hpp"
#include "troupe/script/named_calls.hpp"

#include <algorithm>
#include <functional>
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

/// Makes `call`, which starts by putting values on the heap for `function`. That can pass a limit outside any run.
template <class Call>
auto with_conversions(const vm::Function& function, const Call& call) -> decltype(call()) {
    try {
        return call();
    } catch (vm::Fault& fault) {
        fault.trace.push_back({&function, function.span});
        return std::unexpected{std::move(fault)};
    }
}

} // namespace

class RhaiProgram::Group final : public ScriptGroup, public script::NamedCalls {
public:
    explicit Group(RhaiProgram& program)
        : program_(&program), chunk_(*program.version_->code, program.lineage_->allowance()) {}

    std::size_t run(ScriptHook hook, GroupRun& run) override {
        vm::Runner& runner = *(*program_->runners_)[run.worker()];
        switch (hook) {
        case ScriptHook::Update: return call_in_lanes(runner, run, program_->update_);
        case ScriptHook::FixedUpdate: return call_in_lanes(runner, run, program_->fixed_update_);
        case ScriptHook::TopLevel: start(runner, run); break;
        case ScriptHook::Migrate: migrate(runner, run); break;
        case ScriptHook::Resume: resume(runner, run); break;
        default: call_with_arguments(runner, run, hook);
        }
        return 0;
    }

    void release(std::size_t row) override {
        waiting_.drop(row);
        chunk_.release(row);
        if (!ancestries_.empty()) ancestries_[row] = nullptr;
    }

    void prefetch() const override {
        constexpr std::size_t cache_line = 64;
        const auto* bytes = reinterpret_cast<const std::byte*>(this);
        for (std::size_t offset = 0; offset < sizeof(Group); offset += cache_line) __builtin_prefetch(bytes + offset);
    }

    void prefetch_further() const override { chunk_.prefetch_columns(); }

    void drop_waits(std::size_t row) override { waiting_.drop(row); }

    void set_prop(std::size_t row, std::size_t prop, const ScriptValue& value) override {
        if (!chunk_.is_started(row)) return;
        try {
            chunk_.store(row, current().props.global_of(prop), from_script_value(chunk_.heap(), value));
        } catch (const vm::Fault&) { // NOLINT(bugprone-empty-catch): with no room for the value, it keeps the old one
        }
    }

    void switch_to(ScriptProgram& program) override {
        const SharedVersion outgoing = program_->version_;
        program_ = static_cast<RhaiProgram*>(&program);
        chunk_.switch_to(*current().code);
        for (const std::uint32_t global : program_->lineage_->abandoned_globals()) chunk_.clear(global);

        const Ancestry only_outgoing = std::make_shared<const std::vector<SharedVersion>>(1, outgoing);
        ancestries_.resize(script_group_size);
        for (std::size_t row = 0; row < script_group_size; ++row) {
            if (chunk_.is_started(row) && !ancestries_[row]) ancestries_[row] = only_outgoing;
        }
        relink_all(outgoing);
    }

    void visit_variables(std::size_t row, ron::Visitor& visitor) const override {
        const ScriptVersion& version = version_of(row);
        const std::vector<vm::Value> values = variables(row);
        ValueViewer viewer{visitor};
        for (std::size_t index = 0; index < values.size(); ++index) {
            const vm::Global& global = version.code->globals[version.variables[index].global];
            if (global.hidden) continue;
            visitor.string(global.name);
            viewer.show(values[index]);
        }
    }

    [[nodiscard]] std::uint64_t hash_variables(std::size_t row) const override {
        return program_->hasher_.hash(variables(row));
    }

    [[nodiscard]] std::vector<script::NamedFunction> functions(std::size_t /*row*/) const override {
        std::vector<script::NamedFunction> found;
        for (const auto& [name, function] : current().code->main->names->all()) {
            if (!function->self_type.empty()) continue;
            found.push_back({function->name, {function->source, function->span}, function->parameters.size()});
        }
        return found;
    }

    void call(std::string_view name, GroupRun& run) override {
        vm::Runner& runner = *(*program_->runners_)[run.worker()];
        const vm::Function& function = *current().code->main->names->find(name, 0);
        interpret(run.rows(), run, false,
                  [&](std::size_t row, vm::Host& host) { return runner.call(chunk_, row, function, {}, host); });
    }

private:
    /// Makes `call(row, host)` for each of `rows`, as one hook call.
    template <class Call>
    void interpret(const GroupRows& rows, GroupRun& run, bool may_wait, const Call& call) {
        InstanceHost host;
        host.run = &run;
        host.machine = &(*program_->runners_)[run.worker()]->machine();
        host.may_wait = may_wait;
        FaultDescriber faults;
        vm::for_each_row(GroupRows{rows}, [&](std::size_t row) {
            host.row = row;
            host.context = run.begin_call(row, host);
            if (host.context == nullptr) return;
            const auto outcome = call(row, host);
            host.variables.clear();
            if (!host.suspended.is_empty()) [[unlikely]] {
                suspend(row, run, host);
            } else if (outcome || outcome.error().kind == vm::Fault::Kind::Exit) [[likely]] {
                run.end_call();
            } else {
                run.fail_call(faults.describe(outcome.error()), outcome.error().kind == vm::Fault::Kind::Limit);
            }
        });
    }

    void suspend(std::size_t row, GroupRun& run, InstanceHost& host) {
        const std::int64_t token = waiting_.new_token();
        const bool is_accepted = run.suspend_call(host.wait_seconds, token);
        vm::Suspension call = std::move(host.suspended);
        if (is_accepted) waiting_.add(row, token, std::move(call));
    }

    void start(vm::Runner& runner, GroupRun& run) {
        const PropGlobals& props = current().props;
        std::vector<vm::Preset> spare;
        interpret(run.rows(), run, false, [&](std::size_t row, vm::Host& host) {
            if (props.declared().empty()) return runner.start(chunk_, row, host);
            return with_conversions(*current().code->main, [&] {
                return runner.start(chunk_, row, host, props.presets(run.overrides(row), chunk_.heap(), spare));
            });
        });
    }

    void migrate(vm::Runner& runner, GroupRun& run) {
        Migration migration{program_->version_, program_->successors_, program_->runaways_, chunk_, runner, run};
        interpret(run.rows(), run, false, [&](std::size_t row, InstanceHost& host) -> std::expected<void, vm::Fault> {
            if (&version_of(row) == &current()) return {};
            return migration.migrate(row, ancestries_[row], host);
        });
        chunk_.compact();
        if (std::ranges::all_of(ancestries_, std::logical_not{})) ancestries_ = std::vector<Ancestry>{};
    }

    void resume(vm::Runner& runner, GroupRun& run) {
        interpret(run.rows(), run, true, [&](std::size_t row, vm::Host& host) -> std::expected<vm::Value, vm::Fault> {
            vm::Suspension call = waiting_.take(row, run.arguments(row).front().as_int().value_or(0));
            if (call.is_empty()) return {};
            const bool needs_relinking = !old_code_.empty() && program_->successors_.makes_old_functions(call);
            auto outcome = runner.resume(chunk_, row, std::move(call), host);
            if (needs_relinking) {
                Relinker relinker{program_->successors_};
                relink_variables(row, relinker);
            }
            return outcome;
        });
    }

    void call_with_arguments(vm::Runner& runner, GroupRun& run, ScriptHook hook) {
        const vm::Function& function = *current().hooks[hook];
        const vm::Reach* reach = program_->reach_of(function);
        std::vector<vm::Value> arguments(function.parameters.size());
        // The rows that hear one message share one copy of it, until they write to it.
        const ScriptValue* copied = nullptr;
        interpret(run.rows(), run, hook != ScriptHook::Destroy, [&](std::size_t row, vm::Host& host) {
            return with_conversions(function, [&] {
                if (const std::span<const ScriptValue> given = run.arguments(row); given.data() != copied) {
                    copied = nullptr;
                    for (std::size_t index = 0; index < arguments.size(); ++index)
                        arguments[index] = from_script_value(chunk_.heap(), given[index]);
                    copied = given.data();
                }
                return runner.call(chunk_, row, function, arguments, host, reach);
            });
        });
    }

    std::size_t call_in_lanes(vm::Runner& runner, GroupRun& run, std::optional<vm::Hook>& hook) {
        if (!hook) return 0;
        const vm::Function& function = hook->function();
        const vm::Value dt = vm::Value::number(run.dt());
        const std::span<const vm::Value> arguments{&dt, function.parameters.size()};
        GroupRows rows = run.rows();
        std::size_t finished = 0;
        if (vm::LaneHost* lanes = run.lanes()) {
            const auto* next = static_cast<const Group*>(run.next());
            InstanceHost reader;
            reader.run = &run;
            finished = runner.run_lanes(*hook, chunk_, next != nullptr ? &next->chunk_ : nullptr, arguments, rows,
                                        *lanes, &reader);
        }
        if (vm::count_rows(rows) == 0) return finished;
        const vm::Reach* reach = program_->reach_of(function);
        interpret(rows, run, true, [&](std::size_t row, vm::Host& host) {
            return runner.call(chunk_, row, function, arguments, host, reach);
        });
        return finished;
    }

    /// Points functions at the new code, and keeps just the old code that is still needed.
    void relink_all(const SharedVersion& outgoing) {
        Relinker relinker{program_->successors_};
        if (program_->lineage_->has_function_values()) {
            for (std::size_t row = 0; row < script_group_size; ++row) relink_variables(row, relinker);
        }
        waiting_.for_each([&](const vm::Suspension& call) { relinker.relink(call); });

        // Late code has variables of its own, which cannot be seen from here and may hold any function.
        const auto compiles_more = [](const SharedVersion& version) { return has_late_code(*version->code); };
        if (relinker.met_late_code() || std::ranges::any_of(relinker.needed(), compiles_more)) {
            old_code_.push_back(outgoing);
        } else {
            old_code_ = relinker.needed();
        }
    }

    void relink_variables(std::size_t row, Relinker& relinker) const {
        if (!chunk_.is_started(row)) return;
        for (std::size_t global = 0; global < current().code->globals.size(); ++global) {
            relinker.relink(chunk_.get(row, global));
        }
    }

    [[nodiscard]] const ScriptVersion& current() const { return *program_->version_; }

    /// The one whose variables it has, which is an older one until it has been migrated.
    [[nodiscard]] const ScriptVersion& version_of(std::size_t row) const {
        return !ancestries_.empty() && ancestries_[row] ? *ancestries_[row]->front() : current();
    }

    [[nodiscard]] std::vector<vm::Value> variables(std::size_t row) const {
        const std::vector<ScriptVersion::Variable>& declared = version_of(row).variables;
        std::vector<vm::Value> values(chunk_.is_started(row) ? declared.size() : 0);
        for (std::size_t index = 0; index < values.size(); ++index)
            values[index] = chunk_.get(row, declared[index].global);
        return values;
    }

    RhaiProgram* program_;
    vm::Chunk chunk_;
    /// After the chunk, since they lie on its heap.
    WaitingCalls waiting_;
    /// One for each row, or none. It is null where the current version is all there is to it.
    std::vector<Ancestry> ancestries_;
    /// The versions that suspended calls and closures are in.
    std::vector<SharedVersion> old_code_;
};

std::expected<std::unique_ptr<ScriptProgram>, Diagnostics>
RhaiProgram::compile(ScriptCompilation& compilation, std::shared_ptr<const vm::Natives> natives, CompileOptions options,
                     const Runners& runners) {
    const auto* previous = static_cast<const RhaiProgram*>(compilation.previous());
    auto lineage = previous != nullptr ? previous->lineage_ : std::make_shared<Lineage>(options.limits);
    auto version = lineage->compile_next(compilation, std::move(natives), std::move(options));
    if (!version) return std::unexpected{std::move(version.error())};
    for (const Diagnostic& warning : (*version)->hooks.warnings) compilation.warn(warning);
    return std::make_unique<RhaiProgram>(std::move(lineage), std::move(*version), runners);
}

RhaiProgram::RhaiProgram(std::shared_ptr<Lineage> lineage, SharedVersion version, const Runners& runners)
    : lineage_(std::move(lineage)), version_(std::move(version)), runners_(&runners),
      successors_(lineage_->versions()) {
    if (const vm::Function* update = version_->hooks[ScriptHook::Update]) update_.emplace(*update);
    if (const vm::Function* update = version_->hooks[ScriptHook::FixedUpdate]) fixed_update_.emplace(*update);
    for (const vm::Function* hook : version_->hooks.functions) {
        if (hook == nullptr || lineage_->has_function_values()) continue;
        if (std::optional<vm::Reach> reach = rhai::reach_of(*hook)) reaches_.emplace(hook, std::move(*reach));
    }
}

const vm::Reach* RhaiProgram::reach_of(const vm::Function& hook) const {
    const auto found = reaches_.find(&hook);
    return found != reaches_.end() ? &found->second : nullptr;
}

bool RhaiProgram::has_hook(ScriptHook hook) const {
    return hook < ScriptHook::Init || version_->hooks[hook] != nullptr;
}

std::unique_ptr<ScriptGroup> RhaiProgram::make_group() {
    return std::make_unique<Group>(*this);
}

std::string RhaiProgram::why_not_batched() const {
    std::string reason = update_ ? update_->why_not_batched() : "";
    return reason.empty() && fixed_update_ ? fixed_update_->why_not_batched() : reason;
}

} // namespace troupe::rhai
