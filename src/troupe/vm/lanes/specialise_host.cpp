#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/specialiser.hpp"

#include <algorithm>

namespace troupe::vm {

Guesses::Guess Specialiser::guess_at(const Node& node) {
    Guesses::Path path{&node};
    for (const Frame* frame = at_.frame; frame != nullptr; frame = frame->caller) path.push_back(frame->call);
    const Guesses::Guess guess = specimen_.guesses.at(path);
    if (guess.site != nullptr) program_.edition = edition_;
    return guess;
}

/// A call that may reach a native with a `reading`. `certain` is the one that every lane will call, if that is known.
Specialiser::Typed Specialiser::read_host(const Node& node, const Native* certain, std::span<const Typed> arguments) {
    const std::optional<Type> type = certain != nullptr && certain->reading ? certain->reading->result : std::nullopt;
    const Guesses::Guess guess = type ? Guesses::Guess{layout_of(*type)} : guess_at(node);
    ByLane work{.node = &node, .result = guess.layout, .site = guess.site};
    std::vector<Slot> inputs;
    for (const Typed& argument : arguments) {
        work.operands.push_back(argument.layout);
        inputs.append_range(argument.used());
    }
    work.is_steady = std::ranges::all_of(inputs, [&](Slot slot) { return steady_.contains(slot); });

    Typed value = new_value(work.result);
    value.is_unknown = work.result == Layout::Boxed;
    emit(kernels::read_host(), Draft::Effect::Acts, value.used(), inputs).data =
        program_.data.emplace_back(std::make_shared<ByLane>(std::move(work))).get();
    explain(node, "this fails, or the type of its result has changed");
    return value;
}

/// `reader` is the call that gives the host's own value.
Specialiser::Typed Specialiser::read_override(const Node& reader, const Override& held) {
    return with_result(reader, true, [&](Variable* result) {
        fork(
            read(held.is_set), [&] { assign(reader, *result, read(held.value)); },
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
