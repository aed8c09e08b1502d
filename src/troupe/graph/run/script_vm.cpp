#include "troupe/graph/script_vm.hpp"

#include "troupe/graph/run/instances.hpp"
#include "troupe/graph/run/timeline.hpp"

#include <array>
#include <format>
#include <optional>
#include <utility>

namespace troupe::graph {

struct ScriptVm::State final : Environment {
    State(const IrProgram& program, const VmConfig& config)
        : entries(program.entries), executable(
                                        program, config, [](vm::Natives&, const vm::Native&) {}, nullptr),
          instances(executable, allowance) {
        for (std::uint32_t entry = 0; entry < entries.size(); ++entry) {
            if (entries[entry].kind == NodeKind::OnTimer) timers.push_back({entry, entries[entry].interval});
        }
        outcome = instances.start(0, {}, thread);
        if (program.registers <= config.max_stack) return;
        outcome = std::unexpected{RuntimeError::of(RuntimeError::Kind::StackOverflow, config)};
        outcome.error().node = program.nodes[program.largest_step];
    }

    std::expected<Value, RuntimeError> call(std::string_view function, std::span<const Value> args) override {
        const Outcome counted = function == name_of(NodeKind::SendMessage) ? timeline.count_message(now) : Outcome{};
        return counted.and_then([&] { return api->call(function, args); });
    }

    std::expected<double, RuntimeError> random() override {
        return api->call("random", {}).and_then([](const Value& drawn) -> std::expected<double, RuntimeError> {
            if (const std::optional<Value> number = convert(drawn, DataType::Float)) return std::get<double>(*number);
            return std::unexpected{RuntimeError{RuntimeError::Kind::ApiError, "`random` must give a Float"}};
        });
    }

    Outcome delay(std::uint32_t entry, double seconds, std::span<const Value> frame) override {
        return timeline.add_delay(now, entry, seconds, frame);
    }

    bool run(std::uint32_t entry, std::span<const Value> frame) {
        if (outcome) outcome = instances.run(0, entry, frame, *this, thread);
        return outcome.has_value();
    }

    /// An `OnMessage` must also be of that channel.
    Outcome fire(NodeKind event, std::span<const Value> outputs, std::string_view channel = {}) {
        for (std::uint32_t entry = 0; entry < entries.size(); ++entry) {
            if (entries[entry].kind == event && entries[entry].channel == channel) run(entry, outputs);
        }
        if (!outcome) timeline = Timeline{};
        return outcome;
    }

    std::vector<IrEntry> entries;
    std::vector<Timer> timers;
    Executable executable;
    vm::Allowance allowance{Limits{}};
    Instances instances;
    GraphRunner thread;
    Timeline timeline;
    /// A frame is what comes up to the end of an `update`.
    Moment now;
    Outcome outcome;
    EngineApi* api = nullptr;
};

ScriptVm::ScriptVm(const IrProgram& program, const VmConfig& config)
    : state_(std::make_unique<State>(program, config)) {}

ScriptVm::~ScriptVm() = default;
ScriptVm::ScriptVm(ScriptVm&&) noexcept = default;
ScriptVm& ScriptVm::operator=(ScriptVm&&) noexcept = default;

ScriptVm::Outcome ScriptVm::execute(EngineApi& api) {
    return fire(api, NodeKind::OnStart);
}

ScriptVm::Outcome ScriptVm::update(EngineApi& api, double dt) {
    State& state = *state_;
    if (!state.outcome) return state.outcome;
    state.api = &api;
    state.now.clock += dt > 0 ? dt : 0;
    state.timeline.run_due(state.now, state.timers,
                           [&](std::uint32_t entry, std::span<const Value> frame) { return state.run(entry, frame); });
    Outcome outcome = state.fire(NodeKind::OnUpdate, std::array{Value{dt}});
    ++state.now.frame;
    return outcome;
}

ScriptVm::Outcome ScriptVm::fire(EngineApi& api, NodeKind event, std::span<const Value> outputs) {
    const NodeKindInfo& info = info_of(event);
    const auto refuse = [&](std::string_view why) {
        return std::unexpected{RuntimeError{RuntimeError::Kind::TypeError, std::format("`{}` {}", info.name, why)}};
    };
    if (info.role != NodeRole::Event) return refuse("is no event");
    if (outputs.size() > info.outputs.size()) return refuse("does not have that many outputs");
    std::vector<Value> frame;
    for (const OutputInfo& output : info.outputs) {
        const Value given = frame.size() < outputs.size() ? outputs[frame.size()] : Value{};
        // An Entity may be left out, though nil does not convert to one.
        std::optional<Value> value = convert(given, output.type == DataType::Entity ? DataType::Any : output.type);
        if (!value) return refuse(std::format("gives `{}` as a {}", output.name, name_of(output.type)));
        frame.push_back(std::move(*value));
    }
    state_->api = &api;
    return state_->fire(event, frame);
}

ScriptVm::Outcome ScriptVm::deliver(EngineApi& api, std::string_view channel, const Value& message, Entity sender) {
    state_->api = &api;
    return state_->fire(NodeKind::OnMessage, std::array{message, sender ? Value{sender} : Value{}}, channel);
}

Variables ScriptVm::variables() const {
    return state_->instances.variables(0);
}

double ScriptVm::clock() const {
    return state_->now.clock;
}

} // namespace troupe::graph
