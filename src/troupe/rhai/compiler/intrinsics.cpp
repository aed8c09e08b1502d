#include "troupe/rhai/compiler/intrinsics.hpp"

#include "troupe/base/text.hpp"
#include "troupe/rhai/compiler/host_variables.hpp"
#include "troupe/rhai/compiler/late_code.hpp"
#include "troupe/rhai/compiler/scope.hpp"
#include "troupe/rhai/syntax/token.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"

#include <algorithm>
#include <format>

namespace troupe::rhai {
namespace {

using vm::Call;
using vm::Type;
using vm::Value;

Value throw_fault(const Call& call) {
    const auto text = [&](std::size_t index) { return std::string{vm::text_of(call[index])}; };
    throw vm::Fault{.code = text(0), .message = text(1), .hint = text(2)};
}

const vm::Fn& fn_argument(const Call& call, std::size_t index, std::string_view function) {
    if (call[index].is(Type::Fn)) return call[index].as<vm::Fn>();
    vm::fail("TypeMismatch", std::format("the first argument of `{}` must be a Fn, not {}", function,
                                         call.machine.language().type_name(call[index])));
}

Value fn_named(const Call& call, const Value& name) {
    return vm::make_fn(call.machine.heap(), name, nullptr, module_of(call).functions);
}

Value make_pointer(const Call& call) {
    const std::string_view name = text_argument(call, 0, "the argument of `Fn`");
    call.machine.charge_bytes(name.size());
    if (!is_name(name)) vm::fail("FunctionNotFound", std::format("`{:.60}` cannot be the name of a function", name));
    return fn_named(call, call[0]);
}

Value curry(const Call& call) {
    const vm::Fn& fn = fn_argument(call, 0, "curry");
    vm::Heap& heap = call.machine.heap();
    Value bound = vm::Array::copy_of(heap, fn.bound_arguments());
    bound.edit<vm::Array>(heap).insert(fn.bound_arguments().size(), call[1].as<vm::Array>().items());
    call.machine.charge_items(bound.as<vm::Array>().size());
    return vm::make_fn(heap, fn.name, fn.function, fn.names, std::move(bound));
}

bool has_arity(const vm::Function& function, const Value& arity) {
    return std::cmp_equal(function.parameters.size(), arity.as_int());
}

/// `is_def_fn(name, arity)`, which may have the type of `this` before them.
Value has_function(const Call& call) {
    const std::size_t name = call.native.parameters.size() - 2;
    const std::string_view type = name == 0 ? "" : vm::text_of(call[0]);
    const auto [first, last] = module_of(call).functions->all().equal_range(vm::text_of(call[name]));
    return Value::boolean(std::any_of(first, last, [&](const auto& entry) {
        return entry.second->self_type == type && has_arity(*entry.second, call[name + 1]);
    }));
}

Value metadata_of(const vm::Function& function, vm::Heap& heap) {
    Value parameters = vm::Array::make(heap);
    for (const std::string& name : function.parameters)
        parameters.edit<vm::Array>(heap).push(vm::make_string(heap, name));
    Value map = vm::Map::make(heap);
    const auto set = [&](std::string_view key, Value value) {
        map.edit<vm::Map>(heap).at(vm::make_string(heap, key).as<vm::String>()) = std::move(value);
    };
    set("access", vm::make_string(heap, function.is_private ? "private" : "public"));
    set("is_anonymous", Value::boolean(false));
    set("name", vm::make_string(heap, function.name));
    set("params", std::move(parameters));
    if (!function.self_type.empty()) set("this_type", vm::make_string(heap, function.self_type));
    return map;
}

/// `get_fn_metadata_list`, of all functions, of a name, or of a name and an arity.
Value list_functions(const Call& call) {
    const std::size_t filters = call.native.parameters.size();
    vm::Heap& heap = call.machine.heap();
    Value list = vm::Array::make(heap);
    for (const auto& [name, function] : module_of(call).functions->all()) {
        call.machine.charge(1);
        if ((filters > 0 && name != vm::text_of(call[0])) || (filters > 1 && !has_arity(*function, call[1]))) continue;
        list.edit<vm::Array>(heap).push(metadata_of(*function, heap));
    }
    return list;
}

[[noreturn]] void fail_unknown_variable(const Call& call) {
    const std::string_view name = vm::text_of(call[1]);
    std::vector<std::string_view> names = names_in_scope(call[0]);
    names.append_range(host_variable::names(*module_of(call).environment->natives));
    call.machine.charge(names.size());
    throw unknown_variable(name, did_you_mean(name, names));
}

Value read_cell(const Call& call) {
    const std::string_view name = vm::text_of(call[1]);
    const ScopeEntry entry = find_in_scope(call.machine, call[0], name);
    if (entry.cell != nullptr && !entry.is_constant) return *entry.cell;
    if (entry.cell == nullptr && !module_of(call).has_function(name)) fail_unknown_variable(call);
    Value copy = entry.cell != nullptr ? vm::content_of(*entry.cell) : fn_named(call, call[1]);
    return call.machine.heap().make_cell(std::move(copy), call.machine.instance().owner);
}

Value write_cell(const Call& call) {
    const std::string_view name = vm::text_of(call[1]);
    const ScopeEntry entry = find_in_scope(call.machine, call[0], name);
    if (entry.cell == nullptr) fail_unknown_variable(call);
    if (entry.is_constant) vm::fail("ConstantModified", std::format("cannot change the constant `{}`", name));
    return *entry.cell;
}

Value has_variable(const Call& call) {
    const std::string_view name = text_argument(call, 1, "the argument of `is_def_var`");
    if (find_in_scope(call.machine, call[0], name).cell != nullptr) return Value::boolean(true);
    const Module& module = module_of(call);
    return Value::boolean(
        call[2].as_bool() &&
        (module.named.contains(name) || host_variable::exists(call.machine, *module.environment->natives, call[1])));
}

Value call_in_scope(const Call& call) {
    const vm::Fn& fn = fn_argument(call, 1, "call!");
    const std::span<const Value> given = call[2].as<vm::Array>().items();
    std::vector<Value> arguments{call[0]};
    arguments.append_range(fn.bound_arguments());
    arguments.append_range(given);
    const Module& module = module_of(call);
    const vm::Function* scoped =
        fn.names == module.functions ? module.scoped_functions.find(vm::text_of(fn.name), arguments.size()) : nullptr;
    return scoped != nullptr ? call.machine.call(*scoped, arguments) : call.machine.call(fn, given);
}

} // namespace

std::string_view text_argument(const Call& call, std::size_t index, std::string_view what) {
    if (call[index].is(Type::String)) return vm::text_of(call[index]);
    vm::fail("TypeMismatch",
             std::format("{} must be a string, not {}", what, call.machine.language().type_name(call[index])));
}

void add_intrinsics(Module& module) {
    // The module owns its natives, so they must not own it.
    const std::shared_ptr<const void> data{std::shared_ptr<void>{}, &module};
    const auto add = [&](std::string_view name, std::vector<vm::Parameter> parameters, Value (*run)(const Call&),
                         vm::Native traits = {}) {
        traits.name = name;
        traits.parameters = std::move(parameters);
        traits.run = run;
        traits.data = data;
        module.intrinsics.add(std::move(traits));
    };
    const vm::Parameter name{"name", Type::String};
    const vm::Parameter arity{"arity", Type::Int};
    const vm::Parameter any{"value"};

    add("Fn", {any}, make_pointer, {.pure = true});
    add("is_def_fn", {name, arity}, has_function, {.pure = true});
    add("is_def_fn", {{"this_type", Type::String}, name, arity}, has_function, {.pure = true});
    add("get_fn_metadata_list", {}, list_functions, {.pure = true});
    add("get_fn_metadata_list", {name}, list_functions, {.pure = true});
    add("get_fn_metadata_list", {name, arity}, list_functions, {.pure = true});

    add(intrinsic::fail, {any, any, any}, throw_fault);
    add(intrinsic::curry, {any, any}, curry, {.pure = true});
    add(intrinsic::read_cell, {any, name}, read_cell);
    add(intrinsic::write_cell, {any, name}, write_cell);
    add(intrinsic::has_variable, {any, any, any}, has_variable);
    add(intrinsic::eval, {any, any, any}, run_eval, {.mutates = true, .calls_back = true});
    add(intrinsic::call_in_scope, {any, any, any}, call_in_scope, {.calls_back = true});
    add(intrinsic::import, {any}, import_late, {.calls_back = true});
    add(intrinsic::submodule, {any, name}, late_submodule);
    add(intrinsic::read_export, {any, name}, read_late_export);
    add(intrinsic::call_export, {any, name, any}, call_late_export, {.calls_back = true});
}

} // namespace troupe::rhai
