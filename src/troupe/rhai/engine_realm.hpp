#pragma once

#include "troupe/rhai/engine.hpp"
#include "troupe/vm/heap.hpp"
#include "troupe/vm/machine.hpp"
#include "troupe/vm/program.hpp"

#include <map>
#include <typeindex>

namespace troupe::rhai::binding {

/// The names of a host's types. Objects keep theirs, since they may outlast the engine.
class TypeNames {
public:
    void set(const std::type_info& type, std::string name);
    [[nodiscard]] std::shared_ptr<const std::string> of(const std::type_info& type) const;

private:
    std::map<std::type_index, std::shared_ptr<const std::string>> names_;
    std::shared_ptr<const std::string> unnamed_ = std::make_shared<const std::string>("object");
};

/// All that a script's values can refer to. It does not own the engine, whose functions may hold such values; so its
/// programs may run only while something else does.
struct Realm : std::enable_shared_from_this<Realm> {
    Realm(const Limits& limits, std::shared_ptr<const TypeNames> names)
        : type_names(std::move(names)), allowance(limits) {}

    std::shared_ptr<const TypeNames> type_names;
    /// Each carries on from the one before.
    std::vector<std::unique_ptr<vm::Program>> programs;
    vm::Allowance allowance;
    vm::Heap heap{allowance};
    std::vector<vm::Value> globals;
    /// While it runs: what to charge for converting values.
    vm::Machine* machine = nullptr;
};

struct Held {
    std::shared_ptr<Realm> realm;
    vm::Value value;
};

[[nodiscard]] Dynamic hold(Realm& realm, const vm::Value& value);

/// Runs a conversion outside any script, and turns what it throws into an error.
[[nodiscard]] std::expected<void, Diagnostics> guarded(FunctionRef<void()> convert);

/// Runs a host's code, and turns what it throws into a `Fault`.
void run_host_code(FunctionRef<void()> code);

} // namespace troupe::rhai::binding
