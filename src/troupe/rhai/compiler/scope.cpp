#include "troupe/rhai/compiler/scope.hpp"

#include "troupe/vm/sequence.hpp"
#include "troupe/vm/string.hpp"

namespace troupe::rhai {
namespace {

const vm::Value& item(const vm::Value* scope, ScopeItem which) {
    return scope->as<vm::Array>().items()[which];
}

} // namespace

ScopeEntry find_in_scope(vm::Machine& machine, const vm::Value& scope, std::string_view name) {
    std::uint64_t passed = 0;
    const vm::Value* entry = &scope;
    for (; entry->is(vm::Type::Array) && vm::text_of(item(entry, ScopeName)) != name; ++passed) {
        entry = &item(entry, ScopeRest);
    }
    machine.charge_items(passed);
    if (!entry->is(vm::Type::Array)) return {};
    return {&item(entry, ScopeCell), item(entry, ScopeIsConstant).as_bool()};
}

std::vector<std::string_view> names_in_scope(const vm::Value& scope) {
    std::vector<std::string_view> names;
    for (const vm::Value* entry = &scope; entry->is(vm::Type::Array); entry = &item(entry, ScopeRest)) {
        names.push_back(vm::text_of(item(entry, ScopeName)));
    }
    return names;
}

} // namespace troupe::rhai
