#include "troupe/backends/rhai/call_variables.hpp"

#include "troupe/backends/rhai/instance_host.hpp"
#include "troupe/backends/rhai/script_values.hpp"
#include "troupe/rhai/compiler/host_variables.hpp"
#include "troupe/rhai/compiler/module.hpp"
#include "troupe/rhai/engine_realm.hpp"
#include "troupe/script/script_bindings.hpp"
#include "troupe/vm/heap.hpp"
#include "troupe/vm/objects.hpp"

#include <algorithm>

namespace troupe::rhai {
namespace {

InstanceHost& host_of(const vm::Call& call) {
    return static_cast<InstanceHost&>(call.machine.host());
}

vm::Value variable_cell(const vm::Call& call) {
    return host_of(call).variables.cell(call.machine, call[0], call[1]);
}

const ScriptValue* find_late(const vm::Call& call) {
    InstanceHost& host = host_of(call);
    if (host.run == nullptr) return nullptr;
    return host.variables.find_in_scope(*static_cast<const ScriptBindings*>(call.native.data.get()),
                                        host.run->extension_data(host.row), vm::text_of(call[0]));
}

vm::Value read_late(const vm::Call& call) {
    const std::string_view name = vm::text_of(call[0]);
    if (const vm::Value* cell = host_of(call).variables.find_cell(name)) return vm::content_of(*cell);
    const ScriptValue* value = find_late(call);
    if (value == nullptr) throw unknown_variable(name, std::string{vm::text_of(call[1])});
    return copy_in(call.machine, *value);
}

vm::Value has_late(const vm::Call& call) {
    return vm::Value::boolean(find_late(call) != nullptr);
}

} // namespace

const vm::Value* CallVariables::find_cell(std::string_view name) const {
    const auto found = std::ranges::find(cells_, name, [](const Changed& held) { return vm::text_of(held.name); });
    return found != cells_.end() ? &found->cell : nullptr;
}

vm::Value CallVariables::cell(vm::Machine& machine, const vm::Value& name, const vm::Value& value) {
    if (const vm::Value* known = find_cell(vm::text_of(name))) return *known;
    return cells_.emplace_back(name, machine.heap().make_cell(value, machine.instance().owner)).cell;
}

const ScriptValue* CallVariables::find_in_scope(const ScriptBindings& bindings, const ExtensionData& data,
                                                std::string_view name) {
    if (scope_) return scope_->find(name);
    RhaiScope scope;
    for (const ScriptExtensions::Entry& entry : bindings.extensions()) {
        if (entry.sets_up_rhai) binding::run_host_code([&] { entry.extension->setup_rhai_scope(scope, data); });
    }
    return scope_.emplace(std::move(scope)).find(name);
}

void add_variable_natives(vm::Natives& natives, const std::shared_ptr<const ScriptBindings>& bindings) {
    const vm::Parameter name{"name", vm::Type::String};
    natives.add({.name = std::string{host_variable::cell},
                 .parameters = {name, {"value"}},
                 .run = variable_cell,
                 .is_variable_cell = true});
    if (std::ranges::none_of(bindings->extensions(), &ScriptExtensions::Entry::sets_up_rhai)) return;
    natives.add({.name = std::string{host_variable::read_late},
                 .parameters = {name, {"hint", vm::Type::String}},
                 .run = read_late,
                 .data = bindings});
    natives.add(
        {.name = std::string{host_variable::has_late}, .parameters = {name}, .run = has_late, .data = bindings});
}

} // namespace troupe::rhai
