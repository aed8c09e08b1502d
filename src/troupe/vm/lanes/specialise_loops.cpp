// A loop runs until its last lane has left. A short one of known length is unrolled, so that its indices are constants.

#include "troupe/vm/lanes/specialiser.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

constexpr std::uint64_t most_unrolled_turns = 16;
constexpr std::size_t most_unrolled_nodes = 1'000;

std::size_t nodes_in(const Node& node) {
    std::size_t count = 1;
    for (const Node& child : node.children) count += nodes_in(child);
    return count;
}

bool jumps_to(const Node& node, std::uint32_t label) {
    if ((node.kind == Kind::Break || node.kind == Kind::Continue) && node.label == label) return true;
    return std::ranges::any_of(node.children, [label](const Node& child) { return jumps_to(child, label); });
}

/// Nothing unless it is worth unrolling.
std::optional<std::int64_t> turns_between(const Typed& start, const Typed& end, bool includes_end, const Node& body) {
    if (!start.is_known || !end.is_known) return std::nullopt;
    if (end.example.as_int() < start.example.as_int()) return 0;
    const std::uint64_t distance =
        static_cast<std::uint64_t>(end.example.as_int()) - static_cast<std::uint64_t>(start.example.as_int());
    if (distance > most_unrolled_turns || distance * nodes_in(body) > most_unrolled_nodes) return std::nullopt;
    return static_cast<std::int64_t>(distance) + (includes_end ? 1 : 0);
}

} // namespace

/// Leaves in `looping` the lanes that go on.
void Specialiser::take_turn(Exit& exit, Slot looping, Body turn) {
    exit.continued = new_mask(std::nullopt);
    const bool ends = within(looping, [&] {
        at_.exits = &exit;
        turn();
    });
    unite(looping, ends ? looping : exit.continued, exit.continued);
}

/// `test` gives a Bool, or `()` for a loop that has no test.
void Specialiser::repeat(const Node& node, Variable* result, FunctionRef<Typed()> test, Body turn, Body advance) {
    forget_what_changes_in(node);
    const std::uint32_t age = age_;
    Exit exit{at_.exits, node.label, ++age_, new_mask(std::nullopt), 0, result};
    const Slot looping = new_mask(at_.mask);
    const auto top = static_cast<std::uint32_t>(draft_.steps.size());
    draft_.steps.push_back({.control = Control::Charge});
    explain(node, "this loop takes very many turns");

    take_turn(exit, looping, [&] {
        at_.is_in_loop = true;
        const Typed more = test();
        if (more.layout == Layout::Unit) {
            turn();
            return;
        }
        fork(more, turn, [&] {
            if (result != nullptr) assign(node, *result, {});
            include(exit.left, at_.mask);
            exit.taken = true;
            escapes_.emplace_back(++age_, exit.age);
            throw Unreachable{};
        });
    });
    within(looping, advance);
    draft_.steps.push_back({.number = top, .control = Control::RepeatIfAny, .mask = looping});
    rejoin(age, {&exit.left, exit.taken ? 1U : 0U});
}

void Specialiser::unroll(const Node& node, Variable* result, std::int64_t turns, FunctionRef<void(std::int64_t)> turn) {
    has_unrolled_ = true;
    program_.calls += static_cast<std::uint64_t>(turns);
    if (!jumps_to(node.children.back(), node.label)) {
        for (std::int64_t number = 0; number < turns; ++number) turn(number);
        return;
    }
    const std::uint32_t age = age_;
    Exit exit{at_.exits, node.label, ++age_, new_mask(std::nullopt), 0, result};
    const Slot looping = new_mask(at_.mask);
    for (std::int64_t number = 0; number < turns; ++number) take_turn(exit, looping, [&] { turn(number); });
    if (result != nullptr) within(looping, [&] { assign(node, *result, {}); });
    rejoin(age, std::array{looping, exit.left});
}

/// `ForRange`, or `ForEach` over an array.
void Specialiser::count(const Node& node, Variable* result) {
    const bool each = node.kind == Kind::ForEach;
    const Typed first = walk(node.children[0]);
    const bool may_be_array =
        first.layout == Layout::Boxed && (first.example.is(Type::Array) || first.example.is(Type::Unit));
    if (each && !may_be_array && !first.is_record(Type::Array)) {
        give_up(node, "it loops over something other than an array or a plain range");
    }
    const Typed end = each ? size_of(node, evaluators::array_size, first, Type::Array)
                           : convert(node, walk(node.children[1]), Layout::Int);
    const Typed start = each ? constant(Value::integer(0)) : convert(node, first, Layout::Int);
    const bool includes_end = node.flag && !each;
    const auto turn = [&](Typed index) {
        declare_local(node, node.index, &node, each ? retained(look_up({&node, std::move(index)}, first)) : index);
        walk(node.children.back(), false);
    };

    const std::optional<std::int64_t> turns = turns_between(start, end, includes_end, node.children.back());
    if (turns && !lessons_.is_too_long_unrolled) {
        unroll(node, result, *turns,
               [&](std::int64_t number) { turn(constant(Value::integer(start.example.as_int() + number))); });
        return;
    }
    Variable counter = declare(&node.span);
    assign(node, counter, start);
    counter.home->forget();
    repeat(
        node, result,
        [&] { return binary(node, includes_end ? BinaryOp::LessEqual : BinaryOp::Less, read(counter), end); },
        [&] { turn(read(counter)); },
        [&] { assign(node, counter, binary(node, BinaryOp::Add, read(counter), constant(Value::integer(1)))); });
}

} // namespace troupe::vm
