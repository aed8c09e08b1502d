#include "troupe/backends/rhai/props.hpp"

#include "troupe/backends/rhai/code_reach.hpp"
#include "troupe/backends/rhai/instance_host.hpp"
#include "troupe/backends/rhai/script_values.hpp"
#include "troupe/vm/map.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace troupe::rhai {
namespace {

/// A callback may be given by name, and so be any function.
bool may_need_variable(const vm::Node& node) {
    return node.kind == vm::Kind::Global || may_make_function(node) ||
           (node.natives != nullptr && std::ranges::any_of(node.natives->all(), &vm::Native::calls_back));
}

/// Throws its fault.
vm::Value result_of(std::expected<vm::Value, vm::Fault> outcome) {
    if (outcome) return std::move(*outcome);
    if (outcome.error().kind == vm::Fault::Kind::Exit) return std::move(outcome.error().value);
    throw std::move(outcome.error());
}

void add_outermost_keys(const vm::Node& node, std::vector<std::string>& keys) {
    if (!node.value.is(vm::Type::Map)) {
        for (const vm::Node& child : node.children) add_outermost_keys(child, keys);
        return;
    }
    const auto& map = node.value.as<vm::Map>();
    for (std::size_t slot = 0; slot < map.size(); ++slot) keys.emplace_back(map.key(slot).view());
}

} // namespace

const vm::Function* find_props_function(const vm::Program& program) {
    return program.main->names->find("props", 0);
}

std::expected<std::vector<ScriptProp>, Diagnostic> run_props(const vm::Function& function,
                                                             ScriptCompilation& compilation, const Limits& limits) {
    vm::Allowance allowance{limits};
    vm::Heap heap{allowance};
    vm::Machine machine{limits};
    std::vector<vm::Value> globals(function.program->globals.size());
    InstanceHost host;
    const vm::Instance instance{.heap = &heap, .host = &host, .globals = globals.data()};

    std::expected<std::vector<ScriptProp>, Diagnostic> props;
    compilation.rehearse(host, [&](WorldContext& context) {
        host.context = &context;
        try {
            if (reaches_node(function, may_need_variable))
                result_of(machine.run(*function.program->main, {}, instance));
            const vm::Value returned = result_of(machine.run(function, {}, instance));
            machine.run_outside(function, instance, limits.operations, [&] {
                auto read = read_props(to_script_value(machine, returned));
                if (!read) vm::fail("InvalidProps", std::move(read.error()));
                props = std::move(*read);
            });
        } catch (vm::Fault& fault) {
            if (fault.trace.empty()) fault.trace.push_back({&function, function.span});
            props = std::unexpected{vm::describe(fault)};
        }
    });
    return props;
}

std::vector<std::string> guess_prop_names(const vm::Function& function) {
    std::vector<std::string> names;
    add_outermost_keys(function.body, names);
    return names;
}

PropGlobals::PropGlobals(std::vector<ScriptProp> props, vm::Program& program) : props_(std::move(props)) {
    if (props_.empty()) return;
    std::map<std::string_view, std::uint32_t> globals;
    for (std::uint32_t global = 0; global < program.globals.size(); ++global) {
        if (!program.globals[global].hidden) globals.emplace(program.globals[global].name, global);
    }
    // The limits have already had their say, when `props` made these values.
    constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
    vm::Allowance allowance{{.value_bytes = most, .heap_bytes = most}};
    vm::Heap scratch{allowance};
    for (const ScriptProp& prop : props_) {
        vm::Value frozen = program.literals->freeze(from_script_value(scratch, prop.value)).value_or(vm::Value{});
        defaults_.push_back({globals.at(prop.name), std::move(frozen)});
    }
}

std::span<const vm::Preset> PropGlobals::presets(const ScriptProps* overrides, vm::Heap& heap,
                                                 std::vector<vm::Preset>& spare) const {
    if (overrides == nullptr) return defaults_;
    spare = defaults_;
    for (std::size_t prop = 0; prop < props_.size(); ++prop) {
        if (const std::optional<ScriptValue> given = props_[prop].override_in(overrides)) {
            spare[prop].value = from_script_value(heap, *given);
        }
    }
    return spare;
}

} // namespace troupe::rhai
