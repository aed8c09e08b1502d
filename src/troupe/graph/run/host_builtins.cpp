#include "troupe/graph/run/builtins.hpp"
#include "troupe/graph/run/executable.hpp"
#include "troupe/graph/run/vm_values.hpp"
#include "troupe/vm/map.hpp"

#include <array>
#include <utility>

namespace troupe::graph {
namespace {

vm::Native native_of(std::string_view name, std::size_t arity, vm::Value (*run)(const vm::Call&)) {
    return {.name = std::string{name}, .parameters = std::vector<vm::Parameter>(arity), .run = run};
}

/// Tells it which node is calling.
Environment& environment_of(const vm::Call& call) {
    Environment& environment = *RunHost::of(call).environment;
    environment.node = call.machine.place().span.offset;
    return environment;
}

vm::Value ask_engine(const vm::Call& call, std::span<const Value> arguments) {
    std::expected<Value, RuntimeError> result = environment_of(call).call(call.native.name, arguments);
    if (!result) fail(std::move(result.error()));
    return to_vm(call.machine.heap(), *result);
}

vm::Value call_engine(const vm::Call& call) {
    const std::size_t count = call.native.parameters.size();
    std::array<Value, most_arguments> arguments;
    for (std::size_t index = 0; index < count; ++index) arguments.at(index) = from_vm(call[index]);
    return ask_engine(call, std::span{arguments}.first(count));
}

vm::Value call_engine_on_self(const vm::Call& call) {
    return ask_engine(call, std::array<Value, 2>{std::string{"self"}, from_vm(call[0])});
}

vm::Value draw(const vm::Call& call) {
    std::expected<double, RuntimeError> drawn = environment_of(call).random();
    if (!drawn) fail(std::move(drawn.error()));
    return vm::Value::number(*drawn);
}

vm::Value delay(const vm::Call& call) {
    const RunHost& host = RunHost::of(call);
    std::span<const vm::Value> stored = std::span{host.cells}.first(host.executable.frame());
    while (!stored.empty() && stored.back().is(vm::Type::Unit)) stored = stored.first(stored.size() - 1);
    std::vector<Value> frame;
    frame.reserve(stored.size());
    for (const vm::Value& cell : stored) frame.push_back(from_vm(cell));
    auto added = environment_of(call).delay(static_cast<std::uint32_t>(call[0].as_int()), call[1].as_float(), frame);
    if (!added) fail(std::move(added.error()));
    return {};
}

vm::Value load_cell(const vm::Call& call) {
    return RunHost::of(call).cells[static_cast<std::size_t>(call[0].as_int())];
}

vm::Value store_cell(const vm::Call& call) {
    RunHost::of(call).cells[static_cast<std::size_t>(call[0].as_int())] = call[1];
    return {};
}

/// The variables of the running instance.
class LiveVariables {
public:
    explicit LiveVariables(const vm::Call& call)
        : executable_(RunHost::of(call).executable), layout_(executable_.variables()), machine_(call.machine),
          globals_(call.machine.instance().globals), others_(globals_[layout_.others_global()]) {}

    [[nodiscard]] vm::Value get(const vm::String& name) const {
        if (const std::optional<std::uint32_t> variable = layout_.find(name.view())) {
            return is_set(*variable) ? globals_[VariableLayout::value_global(*variable)] : vm::Value{};
        }
        const vm::Value* found = find_other(name);
        return found != nullptr ? *found : vm::Value{};
    }

    void set(const vm::String& name, const vm::Value& value) {
        if (const std::optional<std::uint32_t> variable = layout_.find(name.view())) {
            if (!is_set(*variable)) claim(*variable);
            globals_[VariableLayout::value_global(*variable)] = value;
            return;
        }
        if (find_other(name) == nullptr) check_room();
        if (!others_.is(vm::Type::Map)) others_ = vm::Map::make(machine_.heap());
        others_.edit<vm::Map>(machine_.heap()).at(name) = value;
    }

    void claim(std::uint32_t variable) {
        check_room();
        globals_[VariableLayout::flag_global(variable)] = vm::Value::boolean(true);
    }

private:
    [[nodiscard]] bool is_set(std::uint32_t variable) const {
        return globals_[VariableLayout::flag_global(variable)].as_bool();
    }

    [[nodiscard]] const vm::Value* find_other(const vm::String& name) const {
        return others_.is(vm::Type::Map) ? others_.as<vm::Map>().find(name) : nullptr;
    }

    void check_room() const {
        std::size_t count = others_.is(vm::Type::Map) ? others_.as<vm::Map>().size() : 0;
        for (std::uint32_t variable = 0; variable < layout_.size(); ++variable) count += is_set(variable) ? 1 : 0;
        if (count < executable_.config().max_vars) return;
        fail(RuntimeError::of(RuntimeError::Kind::VariableLimitExceeded, executable_.config()));
    }

    const Executable& executable_;
    const VariableLayout& layout_;
    vm::Machine& machine_;
    vm::Value* globals_;
    vm::Value& others_;
};

vm::Value get_variable(const vm::Call& call) {
    return LiveVariables{call}.get(call[0].as<vm::String>());
}

vm::Value set_variable(const vm::Call& call) {
    LiveVariables{call}.set(call[0].as<vm::String>(), call[1]);
    return {};
}

vm::Value claim_variable(const vm::Call& call) {
    LiveVariables{call}.claim(static_cast<std::uint32_t>(call[0].as_int()));
    return {};
}

vm::Value fail_exhausted(const vm::Call& call) {
    fail(RuntimeError::of(RuntimeError::Kind::ExecutionLimitExceeded, RunHost::of(call).executable.config()));
}

} // namespace

void add_host_builtins(vm::Natives& natives) {
    natives.add(native_of("GetVariable", 1, get_variable));
    natives.add(native_of("SetVariable", 2, set_variable));
    natives.add(native_of("Delay", 2, delay));
    natives.add(native_of(builtin::load, 1, load_cell));
    natives.add(native_of(builtin::store, 2, store_cell));
    natives.add(native_of(builtin::claim, 1, claim_variable));
    natives.add(native_of(builtin::exhausted, 0, fail_exhausted));
}

vm::Native engine_native(std::string_view name, std::size_t arity) {
    return native_of(name, arity, name == builtin::random ? draw : call_engine);
}

vm::Native engine_native_on_self(std::string_view name) {
    return native_of(name, 1, call_engine_on_self);
}

} // namespace troupe::graph
