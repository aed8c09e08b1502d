#include "troupe/vm/runner.hpp"

#include "troupe/vm/lanes/lane_cache.hpp"
#include "troupe/vm/lanes/lane_run.hpp"
#include "troupe/vm/program.hpp"

namespace troupe::vm {
namespace {

Instance instance_in(Chunk& chunk, std::size_t row, std::span<Value> globals, Host& host) {
    return {.heap = &chunk.heap(),
            .host = &host,
            .globals = globals.data(),
            .owner = static_cast<std::uint32_t>(row),
            .global_count = globals.size()};
}

} // namespace

Hook::Hook(const Function& function) : function_(&function), lanes_(std::make_unique<LaneCache>(function)) {}

Hook::~Hook() = default;

std::string Hook::why_not_batched() const {
    return lanes_->commonest_reason();
}

Runner::Runner(const Limits& limits, InstructionSet instructions)
    : machine_(limits), lanes_(std::make_unique<LaneRun>(machine_, instructions)) {}

Runner::~Runner() = default;

std::expected<void, Fault> Runner::start(Chunk& chunk, std::size_t row, Host& host, std::span<const Preset> presets) {
    const Function& main = *chunk.program_->main;
    chunk.columns_.resize(chunk.program_->globals.size());
    chunk.started_[row] = 1;
    ++chunk.started_count_;
    globals_.resize(chunk.columns_.size());
    for (const Preset& preset : presets) globals_[preset.global] = preset.value;
    std::expected<Value, Fault> result = machine_.run(main, {}, instance_in(chunk, row, globals_, host));
    for (const Preset& preset : presets) globals_[preset.global] = preset.value;
    store_variables(chunk, row);
    if (!result) return std::unexpected{std::move(result.error())};
    try {
        // Columns grow without asking.
        chunk.allowance_->check(0);
        return {};
    } catch (Fault& fault) {
        fault.trace.push_back({&main, main.span});
        return std::unexpected{std::move(fault)};
    }
}

std::expected<Value, Fault> Runner::call(Chunk& chunk, std::size_t row, const Function& function,
                                         std::span<const Value> arguments, Host& host, const Reach* reach) {
    if (reach == nullptr) {
        take_variables(chunk, row);
    } else {
        globals_.resize(chunk.columns_.size());
        for (const std::uint32_t global : reach->only_read) globals_[global] = chunk.get(row, global);
        for (const std::uint32_t global : reach->changed)
            globals_[global] = chunk.columns_[global].take(row, chunk.heap_);
    }
    std::expected<Value, Fault> result = machine_.run(function, arguments, instance_in(chunk, row, globals_, host));
    if (reach == nullptr) {
        store_variables(chunk, row);
    } else {
        for (const std::uint32_t global : reach->only_read) globals_[global] = {};
        for (const std::uint32_t global : reach->changed) chunk.store(row, global, std::move(globals_[global]));
    }
    return result;
}

std::expected<Value, Fault> Runner::resume(Chunk& chunk, std::size_t row, Suspension call, Host& host) {
    take_variables(chunk, row);
    std::expected<Value, Fault> result = machine_.resume(std::move(call), instance_in(chunk, row, globals_, host));
    store_variables(chunk, row);
    return result;
}

std::expected<Value, Fault> Runner::call_aside(Chunk& chunk, std::size_t row, const Function& function,
                                               std::span<Value> globals, Host& host) {
    return machine_.run(function, {}, instance_in(chunk, row, globals, host));
}

[[gnu::always_inline]] inline void Runner::take_variables(Chunk& chunk, std::size_t row) {
    globals_.resize(chunk.columns_.size());
    for (std::size_t global = 0; global < globals_.size(); ++global)
        globals_[global] = chunk.columns_[global].take(row, chunk.heap_);
}

[[gnu::always_inline]] inline void Runner::store_variables(Chunk& chunk, std::size_t row) {
    for (std::size_t global = 0; global < globals_.size(); ++global)
        chunk.store(row, global, std::move(globals_[global]));
}

std::size_t Runner::run_lanes(Hook& hook, Chunk& chunk, const Chunk* next, std::span<const Value> arguments, Mask& rows,
                              LaneHost& host, Host* reader) {
    if (std::exchange(chunk.hook_, &hook) != &hook) std::swap(chunk.lanes_, chunk.other_lanes_);
    return lanes_->run(*hook.lanes_, chunk, next, arguments, rows, host, reader);
}

} // namespace troupe::vm
