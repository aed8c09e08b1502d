#include "troupe/vm/runner.hpp"

#include "troupe/vm/lanes/lane_cache.hpp"
#include "troupe/vm/lanes/lane_run.hpp"
#include "troupe/vm/program.hpp"

namespace troupe::vm {

Hook::Hook(const Function& function) : function_(&function), lanes_(std::make_unique<LaneCache>(function)) {}

Hook::~Hook() = default;

std::string Hook::why_not_batched() const {
    return lanes_->commonest_reason();
}

Runner::Runner(const Limits& limits, InstructionSet instructions)
    : machine_(limits), lanes_(std::make_unique<LaneRun>(machine_, instructions)) {}

Runner::~Runner() = default;

std::expected<void, Fault> Runner::start(Chunk& chunk, std::size_t row, Host& host) {
    const Function& main = *chunk.program_->main;
    chunk.columns_.resize(chunk.program_->globals.size());
    chunk.started_[row] = 1;
    ++chunk.started_count_;
    globals_.resize(chunk.columns_.size());
    std::expected<Value, Fault> result = run_and_store(chunk, row, main, {}, host);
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
                                         std::span<const Value> arguments, Host& host) {
    globals_.resize(chunk.columns_.size());
    for (std::size_t global = 0; global < globals_.size(); ++global)
        globals_[global] = chunk.columns_[global].take(row);
    return run_and_store(chunk, row, function, arguments, host);
}

std::expected<Value, Fault> Runner::run_and_store(Chunk& chunk, std::size_t row, const Function& function,
                                                  std::span<const Value> arguments, Host& host) {
    std::expected<Value, Fault> result =
        machine_.run(function, arguments, {&chunk.heap_, &host, globals_.data(), static_cast<std::uint32_t>(row)});
    for (std::size_t global = 0; global < globals_.size(); ++global)
        chunk.store(row, global, std::move(globals_[global]));
    return result;
}

std::size_t Runner::run_lanes(Hook& hook, Chunk& chunk, const Chunk* next, std::span<const Value> arguments, Mask& rows,
                              LaneHost& host, Host* reader) {
    return lanes_->run(*hook.lanes_, chunk, next, arguments, rows, host, reader);
}

} // namespace troupe::vm
