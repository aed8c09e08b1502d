// What is read from the host, and what a script assigns to the host's variables.

#include "troupe/vm/lanes/specialiser.hpp"
#include "troupe/vm/sequence.hpp"

namespace troupe::vm {

/// A call that may reach a native with a `reading`. `certain` is the one that every lane will call, if that is known.
Typed Specialiser::read_host(const Node& node, const Native* certain, std::span<const Typed> arguments) {
    const std::optional<Type> type = certain != nullptr && certain->reading ? certain->reading->result : std::nullopt;
    const Value example = type == Type::Array ? Array::make(specimen_.machine.heap()) : Value{};
    Typed value = emit_by_lane(kernels::read_host(), {.node = &node}, arguments,
                               type ? std::optional{layout_of(*type)} : std::nullopt, example);
    explain(node, "this fails, or the type of its result has changed");
    return value;
}

/// `reader` is the call that gives the host's own value.
Typed Specialiser::read_override(const Node& reader, const Override& held) {
    return with_result(&reader.children, true, [&](Variable* result) {
        fork(
            read(held.is_set), [&] { assign(reader, *result, retained(read(held.value))); },
            [&] { assign(reader, *result, call_native(reader, {})); });
    });
}

/// An `Assign` or `Update` of a whole variable of the host.
void Specialiser::change_host_variable(const Node& node, const Node& reader, Typed value) {
    // A read earlier in the loop has been drafted as if this were not here.
    if (at_.is_in_loop) give_up(node, "it assigns to a context global in a loop");
    const Typed old = walk(reader);
    if (node.kind == Kind::Update) value = binary(node, node.binary, old, value);

    const auto [found, is_new] = overrides_.try_emplace(reader.natives);
    Override& held = found->second;
    if (is_new) {
        at_start([&] { assign(node, held.is_set, constant(Value::boolean(false))); });
        held.value = declare(reader.natives);
        held.value.region = 0;
    }
    assign(node, held.value, std::move(value));
    assign(node, held.is_set, constant(Value::boolean(true)));
}

} // namespace troupe::vm
