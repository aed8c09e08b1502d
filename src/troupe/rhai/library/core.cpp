// What applies to any value, and what a script can tell its host.

#include "troupe/rhai/library/access.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/rhai/library/text.hpp"
#include "troupe/vm/literals.hpp"

#include <array>
#include <utility>

namespace troupe::rhai::library {
namespace {

/// As frozen strings, which need no allocation and which lanes can take as constants.
struct TypeNames {
    TypeNames() {
        for (std::size_t type = 0; type < names.size(); ++type)
            names[type] = literals.string(language().type_name(static_cast<Type>(type)));
    }

    vm::Literals literals;
    std::array<Value, std::to_underlying(Type::Shape)> names;
};

Value name_of_type(const Call& call) {
    static const TypeNames types;
    const std::string_view name = language().type_name(call[0]);
    const Value& usual = types.names[std::to_underlying(call[0].type())];
    return vm::text_of(usual) == name ? usual : new_string(call.machine, name);
}

} // namespace

void add_core(Registry& registry) {
    constexpr Parameter value{"value"};
    registry.add("type_of", {value}, Role::TypeName, [](const Call& call) { return name_of_type(call); });
    registry.add("to_string", {value}, [](const Call& call) {
        if (call[0].is(Type::String)) return call[0];
        return new_string(call.machine, display_text(call.machine, call[0]));
    });
    registry.add("to_debug", {value},
                 [](const Call& call) { return new_string(call.machine, debug_text(call.machine, call[0])); });
    registry.add("tag", {value}, [](const Call& call) { return call[0].tag(); });
    registry.add("set_tag", {value, {"tag", Type::Int}}, Effect::Mutates,
                 [](const Call& call) { set_tag(call[0], call[1].as_int()); });
    registry.add("take", {value}, Effect::Mutates, [](const Call& call) { return std::exchange(call[0], {}); });

    constexpr Parameter fn{"function", Type::Fn};
    registry.add("name", {fn}, [](const Call& call) { return call[0].as<vm::Fn>().name; });
    registry.add("is_anonymous", {fn},
                 [](const Call& call) { return vm::text_of(call[0].as<vm::Fn>().name).starts_with(closure_prefix); });

    registry.add("print", {optional("value")}, Effect::UsesHost, [](const Call& call) {
        call.machine.host().print(arity_of(call) == 0 ? "" : display_text(call.machine, call[0]));
    });
    registry.add("debug", {optional("value")}, Effect::UsesHost, [](const Call& call) {
        call.machine.host().debug(arity_of(call) == 0 ? "" : debug_text(call.machine, call[0]));
    });
    registry.add("exit", {optional("result")}, Effect::UsesHost, [](const Call& call) {
        throw vm::Fault{.kind = vm::Fault::Kind::Exit, .value = arity_of(call) == 0 ? Value{} : call[0]};
    });
}

} // namespace troupe::rhai::library
