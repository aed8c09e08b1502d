#include "troupe/rhai/library/host_types.hpp"

#include "troupe/vm/program.hpp"

namespace troupe::rhai::library {

const vm::Native* find_host_native(Machine& machine, std::string_view name, const Value& first,
                                   std::span<const Value> rest) {
    const vm::Overloads* overloads = machine.place().function->program->natives().find(name, rest.size() + 1);
    const vm::Native* native = overloads != nullptr ? overloads->match(&first, rest.data()) : nullptr;
    if (native == nullptr) return nullptr;
    // One that takes anything is the library's own, such as `to_string`, and would only come back here.
    for (std::size_t index = 0; index < native->parameters.size(); ++index) {
        const Value& argument = index == 0 ? first : rest[index - 1];
        const vm::Parameter& parameter = native->parameters[index];
        const bool names_type = parameter.foreign != nullptr || parameter.types != TypeSet::any();
        if (argument.is(Type::Foreign) && names_type) return native;
    }
    return nullptr;
}

std::optional<Value> call_host(Machine& machine, std::string_view name, Value& first, std::span<Value> rest) {
    const vm::Native* native = find_host_native(machine, name, first, rest);
    if (native == nullptr) return std::nullopt;
    return native->run({machine, *native, &first, rest.data()});
}

} // namespace troupe::rhai::library
