#include "troupe/backends/rhai/waits.hpp"

#include "troupe/backends/rhai/instance_host.hpp"
#include "troupe/vm/interpreter/stack.hpp"

#include <algorithm>

namespace troupe::rhai {
namespace {

/// A hook can be in one too, by importing a module; another hook would then load it again meanwhile.
bool is_in_top_level(const vm::Machine& machine) {
    return std::ranges::any_of(machine.stack().frames(),
                               [](const vm::Frame& frame) { return frame.function->name.empty(); });
}

vm::Value run_wait(const vm::Call& call) {
    auto& host = static_cast<InstanceHost&>(call.machine.host());
    if (!vm::Suspension::is_possible(call.machine)) {
        vm::fail("CannotWait",
                 "`wait` cannot be used inside a built-in's callback, nor through `eval` or a computed import",
                 "a `for` loop can wait");
    }
    if (!host.may_wait || is_in_top_level(call.machine)) {
        vm::fail("CannotWait", "`wait` cannot be used at the top level, in `props` or in `on_destroy`",
                 "`init` and the other hooks can wait");
    }
    host.wait_seconds = call[0].to_float();
    host.suspended.begin(call.machine);
    return {};
}

} // namespace

void add_wait(vm::Natives& natives) {
    // Other hooks run before it returns, which to the code around it is just as if it had called them.
    natives.add({.name = "wait", .parameters = {{"secs", vm::number_types}}, .run = run_wait, .calls_back = true});
}

void WaitingCalls::add(std::size_t row, std::int64_t token, vm::Suspension call) {
    rows_.resize(script_group_size);
    rows_[row].push_back({token, std::move(call)});
}

vm::Suspension WaitingCalls::take(std::size_t row, std::int64_t token) {
    if (rows_.empty()) return {};
    const auto found = std::ranges::find(rows_[row], token, &Waiting::token);
    if (found == rows_[row].end()) return {};
    vm::Suspension call = std::move(found->call);
    rows_[row].erase(found);
    return call;
}

void WaitingCalls::drop(std::size_t row) {
    if (!rows_.empty()) rows_[row] = std::vector<Waiting>{};
}

void WaitingCalls::for_each(FunctionRef<void(const vm::Suspension&)> visit) const {
    for (const std::vector<Waiting>& row : rows_) {
        for (const Waiting& waiting : row) visit(waiting.call);
    }
}

} // namespace troupe::rhai
