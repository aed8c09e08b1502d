#pragma once

// Lets lanes make a graph's calls of the host.

#include "troupe/backends/graph/function_index.hpp"
#include "troupe/script/script_backend.hpp"
#include "troupe/vm/machine.hpp"
#include "troupe/vm/native.hpp"

namespace troupe::graph {

/// An `Executable::Linker`. The natives that it adds leave the interpreter's calls to `general`.
void link_lane_natives(vm::Natives& natives, const vm::Native& general, const FunctionIndex& functions);

/// The host through which lanes call the functions that change nothing, for one run of one group.
class LaneReader final : public vm::Host, public CallSite {
public:
    /// All the lanes share one budget, so each is charged at least what it would be alone.
    LaneReader(GroupRun& run, const std::shared_ptr<const SourceFile>& file, std::uint64_t budget)
        : run_(run), file_(file), budget_(budget) {}

    [[nodiscard]] WorldContext& peek(std::size_t row) { return run_.peek(row, *this); }

    [[nodiscard]] ScriptPlace place() const override { return {file_, {}}; }
    void charge(std::uint64_t operations) const override {
        if (operations > budget_) vm::fail_limit("OperationLimit", "the work of these lanes", budget_, "operations");
        budget_ -= operations;
    }

private:
    void print(std::string_view /*text*/) override {}
    void debug(std::string_view /*text*/) override {}
    [[nodiscard]] double now() override { return 0; }
    void sleep(double /*seconds*/) override {}

    GroupRun& run_;
    const std::shared_ptr<const SourceFile>& file_;
    mutable std::uint64_t budget_;
};

} // namespace troupe::graph
