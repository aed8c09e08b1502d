#include "troupe/backends/wasm/runner.hpp"

#include "troupe/backends/graph/actions.hpp"
#include "troupe/backends/wasm/sandbox_limits.hpp"
#include "troupe/graph_wasm/abi.hpp"

#include <algorithm>
#include <cstring>
#include <format>
#include <optional>

namespace troupe::wasm {
namespace {

using graph::NodeKind;
using graph::RuntimeError;
using graph::Value;
using Kind = RuntimeError::Kind;

static_assert(std::to_underlying(Kind::ApiError) == std::to_underlying(Status::ApiError));

/// Ends a run whose module goes on after an import has failed.
struct Disobeyed {};

/// The action or variable node of that name, if there is one.
const graph::NodeKindInfo* find_action(std::string_view name) {
    const std::optional<NodeKind> kind = graph::find_node_kind(name);
    if (!kind || *kind == NodeKind::Call) return nullptr;
    const graph::NodeKindInfo& info = info_of(*kind);
    const bool acts = info.category == graph::NodeCategory::Action || info.category == graph::NodeCategory::Variable;
    return acts ? &info : nullptr;
}

Outcome<> check_arguments(const graph::NodeKindInfo& action, std::span<const Value> args) {
    if (args.size() != action.inputs.size()) {
        return breach(
            std::format("gave `{}` {} arguments, and it takes {}", action.name, args.size(), action.inputs.size()));
    }
    for (std::size_t index = 0; index < args.size(); ++index) {
        const graph::InputInfo& input = action.inputs[index];
        if (graph::is_converted_for(input, args[index])) continue;
        return std::unexpected{
            RuntimeError{Kind::TypeError, std::format("the module gave `{}` no {} for its `{}`", action.name,
                                                      name_of(input.type), input.name)}};
    }
    return {};
}

} // namespace

/// The imports, for the length of one run.
class Runner::Run final : public Imports {
public:
    Run(Runner& runner, VariableStore& variables, graph::Environment& environment)
        : runner_(runner), cells_(runner.sandbox_, runner.strings_), variables_(variables), environment_(environment),
          calls_left_(runner.config_.max_ops) {}

    Outcome<> make(std::uint32_t entry, std::span<const Value> frame) {
        Outcome<> outcome = fill_frame(frame).and_then([&] { return enter(entry); });
        const std::vector<std::string>& nodes = manifest().nodes;
        if (!outcome && node() < nodes.size()) outcome.error().node = nodes[node()];
        return outcome;
    }

    std::int32_t call(std::uint32_t name, std::uint32_t args, std::uint32_t count, std::uint32_t out) override {
        return serve([&]() -> Outcome<> {
            if (count > max_call_arguments) {
                return breach(std::format("passed {} arguments, over the limit of {}", count, max_call_arguments));
            }
            return count_operation().and_then([&] { return cells_.text(name); }).and_then([&](const std::string* text) {
                return cells_.read(args, count).and_then([&](std::vector<Value> values) {
                    return perform(*text, values, out);
                });
            });
        });
    }

    std::int32_t join(std::uint32_t a, std::uint32_t b, std::uint32_t out) override {
        return serve([&]() -> Outcome<> {
            std::string joined;
            for (const std::uint32_t address : {a, b}) {
                const Outcome<Value> part = cells_.read(address);
                if (!part) return std::unexpected{part.error()};
                if (!std::holds_alternative<graph::Nil>(*part)) joined += graph::text_of(*part);
            }
            if (joined.size() > graph::max_joined_bytes) return fail(Kind::ResourceLimitExceeded);
            return answer(out, std::move(joined));
        });
    }

    double random() override {
        double draw = 0;
        serve([&] { return environment_.random().transform([&](double drawn) { draw = drawn; }); });
        return draw;
    }

    std::int32_t delay(std::int32_t entry, double seconds) override {
        return serve([&]() -> Outcome<> {
            if (entry < 0) return breach(std::format("gave the entry {} to `delay`", entry));
            return count_operation()
                .and_then([&] { return cells_.read(0, manifest().frame); })
                .and_then([&](const std::vector<Value>& frame) {
                    return environment_.delay(static_cast<std::uint32_t>(entry), seconds, frame);
                });
        });
    }

private:
    [[nodiscard]] const Manifest& manifest() const { return runner_.module_.manifest; }
    [[nodiscard]] std::size_t node() const { return runner_.sandbox_.node(); }

    [[nodiscard]] std::unexpected<RuntimeError> fail(Kind kind) const {
        return std::unexpected{RuntimeError::of(kind, runner_.config_)};
    }

    Outcome<> fill_frame(std::span<const Value> frame) {
        std::memset(runner_.sandbox_.memory().data(), 0, std::size_t{manifest().frame} * cell_bytes);
        for (std::size_t index = 0; index < frame.size(); ++index) {
            if (Outcome<> written = cells_.write(index * cell_bytes, frame[index]); !written) return written;
        }
        return {};
    }

    Outcome<> enter(std::uint32_t entry) {
        const auto max_ops = static_cast<std::int32_t>(std::min<std::uint32_t>(runner_.config_.max_ops, INT32_MAX));
        std::expected<std::int32_t, Trap> status;
        try {
            status = runner_.sandbox_.run(static_cast<std::int32_t>(entry), max_ops, *this);
        } catch (const Disobeyed&) {
            return std::move(failure_);
        }
        if (!failure_) return std::move(failure_);
        if (!status) return explain(status.error());
        if (*status == 0) return {};
        if (*status > 0 && *status <= std::to_underlying(Status::ApiError)) return fail(static_cast<Kind>(*status));
        return breach(std::format("returned the unknown status {}", *status));
    }

    [[nodiscard]] std::unexpected<RuntimeError> explain(const Trap& trap) const {
        if (trap.cause == Trap::Cause::CallDepth) {
            return std::unexpected{RuntimeError{Kind::StackOverflow, "the module's calls nest too deeply"}};
        }
        if (trap.cause == Trap::Cause::Other) return breach("trapped: " + trap.message);
        runner_.ran_out_of_fuel_ = true;
        std::unexpected<RuntimeError> error = fail(Kind::ExecutionLimitExceeded);
        error.error().hint = "the module used up the fuel that this many operations allow";
        return error;
    }

    /// Does an import's work and gives its status. The first failure is the run's, whatever the module makes of it.
    std::int32_t serve(const auto& work) {
        if (!failure_) throw Disobeyed{};
        environment_.node = static_cast<graph::NodeIndex>(std::min(node(), manifest().nodes.size()));
        failure_ = work();
        return failure_ ? 0 : std::to_underlying(std::min(failure_.error().kind, Kind::ApiError));
    }

    /// Each `call` and `delay` stands for a node, so a module that counts never gets past this.
    Outcome<> count_operation() {
        if (calls_left_ == 0) return fail(Kind::ExecutionLimitExceeded);
        --calls_left_;
        return {};
    }

    void pay_for(const Value& value) {
        runner_.sandbox_.take_fuel(static_cast<std::int64_t>(text_bytes(value) / text_bytes_per_fuel));
    }

    Outcome<> answer(std::uint32_t out, const Value& value) {
        pay_for(value);
        return cells_.write(out, value);
    }

    Outcome<> perform(std::string_view name, std::span<Value> args, std::uint32_t out) {
        for (const Value& argument : args) pay_for(argument);
        const graph::NodeKindInfo* action = find_action(name);
        if (action != nullptr) {
            if (Outcome<> checked = check_arguments(*action, args); !checked) return checked;
        }
        if (action != nullptr && action->kind == NodeKind::GetVariable) {
            const Value* value = variables_.find(std::get<std::string>(args[0]));
            return value != nullptr ? answer(out, *value) : answer(out, {});
        }
        if (action != nullptr && action->kind == NodeKind::SetVariable) {
            return variables_.set(std::get<std::string>(std::move(args[0])), std::move(args[1]), runner_.config_)
                .and_then([&] { return answer(out, {}); });
        }
        return environment_.call(name, args).and_then([&](const Value& result) { return answer(out, result); });
    }

    Runner& runner_;
    Cells cells_;
    VariableStore& variables_;
    graph::Environment& environment_;
    std::uint32_t calls_left_;
    /// Of the last import that was served.
    Outcome<> failure_;
};

Runner::Runner(const GuardedModule& module, const graph::VmConfig& config)
    : module_(module), config_(config), sandbox_(module), strings_(module.manifest.strings) {}

std::expected<void, Diagnostic> Runner::try_out() {
    if (const std::expected<void, Trap> ready = sandbox_.reset(); !ready) {
        const bool is_endless = ready.error().cause == Trap::Cause::Fuel;
        const std::string cause =
            is_endless ? std::format("its start function passed the limit of {} instructions", start_function_fuel)
                       : ready.error().message;
        return std::unexpected{Diagnostic{.code = is_endless ? "ExecutionLimitExceeded" : "InvalidModule",
                                          .message = "the module cannot start: " + cause}};
    }
    const std::size_t bytes = sandbox_.memory().size();
    if (module_.manifest.frame <= bytes / cell_bytes) return {};
    return std::unexpected{
        Diagnostic{.code = "InvalidManifest",
                   .message = std::format("the module's frame of {} cells does not fit its {} bytes of memory",
                                          module_.manifest.frame, bytes)}};
}

Outcome<> Runner::run(std::uint32_t entry, std::span<const Value> frame, VariableStore& variables,
                      graph::Environment& environment) {
    ran_out_of_fuel_ = false;
    if (const std::expected<void, Diagnostic> ready = try_out(); !ready) {
        return std::unexpected{RuntimeError{Kind::ApiError, ready.error().message}};
    }
    strings_.reset();
    Outcome<> outcome = Run{*this, variables, environment}.make(entry, frame);
    // Now too, so that a script which falls idle holds none of its text.
    strings_.reset();
    return outcome;
}

} // namespace troupe::wasm
