#include "troupe/backends/graph/world_run.hpp"

#include "troupe/backends/graph/actions.hpp"
#include "troupe/backends/graph/declared_call.hpp"
#include "troupe/base/derived_limits.hpp"
#include "troupe/vm/fault.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace troupe::graph {

using Kind = RuntimeError::Kind;

WorldRun::WorldRun(GraphProgram& program, GroupClocks& clocks, GroupRun& host, std::size_t row, double ahead)
    : program_(program), clocks_(clocks), host_(host), row_(row), ahead_(ahead), budget_(program.limits().operations) {}

bool WorldRun::open() {
    world_ = host_.rows()[row_] != 0 ? host_.begin_call(row_, *this) : nullptr;
    return world_ != nullptr;
}

bool WorldRun::close(const std::expected<void, RuntimeError>& outcome) {
    const std::string& file = program_.outline().file->name();
    if (!outcome) {
        // A graph's own counts keep each run short, so only these can be a runaway's.
        const bool passed_limit = is_over_budget_ || outcome.error().kind == Kind::ResourceLimitExceeded;
        fail(to_diagnostic(outcome.error(), file), passed_limit);
        return false;
    }
    if (spoiler_ && !is_finite(world_->transform())) {
        fail({.phase = Phase::Runtime,
              .code = "NonFiniteTransform",
              .message = "this leaves NaN or infinity in the entity's transform",
              .file = file,
              .node = std::string{id_of(*spoiler_)}},
             false);
        return false;
    }
    host_.end_call();
    return true;
}

void WorldRun::fail(Diagnostic error, bool passed_limit) {
    host_.fail_call(std::move(error), passed_limit);
    clocks_.drop_timeline(row_);
}

std::expected<Value, RuntimeError> WorldRun::call(std::string_view function, std::span<const Value> args) try {
    return dispatch(function, args);
} catch (const vm::Fault& fault) {
    const Kind limit = is_over_budget_ ? Kind::ExecutionLimitExceeded : Kind::ResourceLimitExceeded;
    const Kind kind = fault.kind == vm::Fault::Kind::Limit ? limit : Kind::ApiError;
    return std::unexpected{RuntimeError{.kind = kind, .message = fault.message, .hint = fault.hint}};
} catch (const std::exception& exception) {
    return std::unexpected{RuntimeError{Kind::ApiError, std::format("`{}`: {}", function, exception.what())}};
} catch (...) {
    return std::unexpected{RuntimeError{Kind::ApiError, std::format("`{}` threw an exception", function)}};
}

std::expected<Value, RuntimeError> WorldRun::dispatch(std::string_view function, std::span<const Value> args) {
    if (const std::optional<NodeKind> action = find_action(function)) {
        if (action == NodeKind::SendMessage) {
            const auto counted = clocks_.assure_timeline(row_).count_message(clocks_.now(row_));
            if (!counted) return std::unexpected{counted.error()};
        }
        auto result = Actions{*world_, program_.functions(), id_of(node)}.perform(*action, args);
        if (action == NodeKind::SetPosition || action == NodeKind::SetRotation) note_if_spoiled();
        return result;
    }
    std::expected<const ScriptFunction*, std::string> found = program_.functions().match(function, args);
    if (!found) return std::unexpected{RuntimeError{Kind::ApiError, std::move(found.error())}};
    Value result = call_declared(**found, args, [this]() -> WorldContext& { return *world_; });
    if (!(*found)->is_read_only) note_if_spoiled();
    return result;
}

void WorldRun::note_if_spoiled() {
    if (!spoiler_ && !is_finite(world_->transform()) && is_finite(world_->transform_as_found())) spoiler_ = node;
}

std::expected<void, RuntimeError> WorldRun::delay(std::uint32_t entry, double seconds, std::span<const Value> frame) {
    Timeline& timeline = clocks_.assure_timeline(row_);
    if (auto added = timeline.add_delay(clocks_.now(row_, ahead_), entry, seconds, frame); !added) return added;
    clocks_.schedule(row_, program_.timers_);

    const Limits& limits = program_.limits();
    const std::uint64_t held = program_.delayed_bytes_.load(std::memory_order_relaxed);
    const std::uint64_t instances = std::max<std::uint64_t>(program_.instances_, 1);
    if (held <= heap_bytes_for(limits, instances)) return {};
    return std::unexpected{RuntimeError{
        Kind::ResourceLimitExceeded,
        std::format("the memory of this graph's Delays passed the limit of {} (`heap_bytes`)", limits.heap_bytes)}};
}

ScriptPlace WorldRun::place() const {
    const GraphOutline& outline = program_.outline();
    return {outline.file, node < outline.places.size() ? outline.places[node] : Span{}};
}

void WorldRun::charge(std::uint64_t operations) const {
    is_over_budget_ = operations > budget_;
    if (is_over_budget_) {
        vm::fail_limit("OperationLimit", "the work of the functions called in one run", program_.limits().operations,
                       "operations");
    }
    budget_ -= operations;
}

std::string_view WorldRun::id_of(NodeIndex index) const {
    const std::vector<std::string>& ids = program_.outline().nodes;
    return index < ids.size() ? ids[index] : std::string_view{};
}

} // namespace troupe::graph
