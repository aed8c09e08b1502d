#pragma once

#include "troupe/vm/chunk.hpp"
#include "troupe/vm/lanes/kernel.hpp"
#include "troupe/vm/machine.hpp"
#include "troupe/vm/suspension.hpp"

#include <expected>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace troupe::vm {

class LaneCache;
class LaneRun;

/// A function that a host calls on every instance of a program, again and again. Threads share it.
/// It must outlive the runs of each chunk that it has been used on.
class Hook {
public:
    explicit Hook(const Function& function);
    ~Hook();
    Hook(const Hook&) = delete;
    Hook& operator=(const Hook&) = delete;

    [[nodiscard]] const Function& function() const { return *function_; }
    /// The commonest reason for which rows left the lanes, as "line 4: ..."; empty if none has.
    [[nodiscard]] std::string why_not_batched() const;

private:
    friend class Runner;

    const Function* function_;
    std::unique_ptr<LaneCache> lanes_;
};

/// The globals that a call can come to use, each once.
struct Reach {
    std::vector<std::uint32_t> changed;
    std::vector<std::uint32_t> only_read;
};

/// A variable that the host gives its starting value.
struct Preset {
    std::uint32_t global = 0;
    Value value;
};

/// Runs the instances in chunks, on either executor. Each worker thread has one, for all programs.
class Runner {
public:
    explicit Runner(const Limits& limits, InstructionSet instructions = best_instruction_set());
    ~Runner();
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;

    /// Runs the program's top level as a new instance in a free row. The row has variables even if this fails.
    /// `presets` are set before it, and again after it.
    [[nodiscard]] std::expected<void, Fault> start(Chunk& chunk, std::size_t row, Host& host,
                                                   std::span<const Preset> presets = {});

    /// Interprets `function` for one started row. What it wrote to variables stays even if it fails. Where its `reach`
    /// is known, no other variable is touched.
    [[nodiscard]] std::expected<Value, Fault> call(Chunk& chunk, std::size_t row, const Function& function,
                                                   std::span<const Value> arguments, Host& host,
                                                   const Reach* reach = nullptr);

    /// The same for a call that was suspended in that row.
    [[nodiscard]] std::expected<Value, Fault> resume(Chunk& chunk, std::size_t row, Suspension call, Host& host);
    /// Interprets `function`, which has no parameters, on the row's heap but with `globals` for its variables.
    [[nodiscard]] std::expected<Value, Fault> call_aside(Chunk& chunk, std::size_t row, const Function& function,
                                                         std::span<Value> globals, Host& host);

    /// Runs the hook in lanes for `rows`, which are started, and clears those that it finishes. Nothing has happened to
    /// the rest: `call` them. `arguments` are not counted values. `next` is the chunk that this thread will run after
    /// this one, or null; it is prefetched. Returns how many rows it finished. `reader` is for `LaneReading`.
    std::size_t run_lanes(Hook& hook, Chunk& chunk, const Chunk* next, std::span<const Value> arguments, Mask& rows,
                          LaneHost& host, Host* reader = nullptr);

    /// The interpreter, for a host that wants to know where a call has got to.
    [[nodiscard]] Machine& machine() { return machine_; }

private:
    void take_variables(Chunk& chunk, std::size_t row);
    void store_variables(Chunk& chunk, std::size_t row);

    Machine machine_;
    /// The running instance's variables, out of their columns. All `()` between calls.
    std::vector<Value> globals_;
    std::unique_ptr<LaneRun> lanes_;
};

} // namespace troupe::vm
