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
std::optional<std::int64_t> turns_between(const Typed& start, const Typed& end, const Typed& step, bool includes_end,
                                          const Node& body) {
    if (!start.is_known || !end.is_known || !step.is_known || step.layout != Layout::Int) return std::nullopt;
    const bool rises = step.example.as_int() > 0;
    const std::int64_t low = (rises ? start : end).example.as_int();
    const std::int64_t high = (rises ? end : start).example.as_int();
    if (high < low || (high == low && !includes_end)) return 0;
    const auto stride = static_cast<std::uint64_t>(step.example.as_int());
    const std::uint64_t reach =
        static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) - (includes_end ? 0 : 1);
    const std::uint64_t later_turns = reach / (rises ? stride : 0 - stride);
    if (later_turns >= most_unrolled_turns || (later_turns + 1) * nodes_in(body) > most_unrolled_nodes)
        return std::nullopt;
    return static_cast<std::int64_t>(later_turns) + 1;
}

bool counts(const Native* native) {
    return native->role == Role::Counts;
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

/// `item_at` gives the loop's variable for each of the numbers.
void Specialiser::count(const Node& node, Variable* result, const Steps& steps, FunctionRef<Typed(Typed)> item_at) {
    const auto turn = [&](Typed number) {
        declare_local(node, node.index, &node, item_at(std::move(number)));
        walk(node.children.back(), false);
    };
    const std::optional<std::int64_t> turns =
        turns_between(steps.start, steps.end, steps.step, steps.includes_end, node.children.back());
    if (turns && !lessons_.is_too_long_unrolled) {
        std::int64_t number = steps.start.example.as_int();
        unroll(node, result, *turns, [&](std::int64_t done) {
            number += done == 0 ? 0 : steps.step.example.as_int();
            turn(constant(Value::integer(number)));
        });
        return;
    }

    Variable counter = declare(&node.span);
    assign(node, counter, steps.start);
    counter.home->forget();
    const Typed zero = constant(steps.step.layout == Layout::Int ? Value::integer(0) : Value::number(0));
    const Typed rises = binary(node, BinaryOp::Greater, steps.step, zero);
    const Typed falls = binary(node, BinaryOp::Less, steps.step, zero);
    const auto is_short_of_end = [&] {
        Typed below_it =
            binary(node, steps.includes_end ? BinaryOp::LessEqual : BinaryOp::Less, read(counter), steps.end);
        if (rises.is_known && rises.example.as_bool()) return below_it;
        const Typed above_it = binary(node, BinaryOp::Greater, read(counter), steps.end);
        const Typed rises_on = binary(node, BinaryOp::BitAnd, rises, below_it);
        return binary(node, BinaryOp::BitOr, rises_on, binary(node, BinaryOp::BitAnd, falls, above_it));
    };
    repeat(
        node, result, is_short_of_end, [&] { turn(read(counter)); },
        [&] { assign(node, counter, binary(node, BinaryOp::Add, read(counter), steps.step)); });
}

void Specialiser::for_range(const Node& node, Variable* result) {
    const Typed first = walk(node.children[0]);
    Typed end = convert(node, walk(node.children[1]), Layout::Int);
    count(node, result, {convert(node, first, Layout::Int), std::move(end), constant(Value::integer(1)), node.flag},
          [](Typed number) { return number; });
}

/// Over an array, or over what a native that `Counts` gives.
void Specialiser::for_each(const Node& node, Variable* result) {
    const Node& source = node.children[0];
    Typed items;
    if (source.kind == Kind::CallNative && source.natives != nullptr &&
        std::ranges::any_of(source.natives->all(), counts)) {
        Variable temporary;
        Reference place;
        std::vector<Typed> arguments = arguments_of(source, place, temporary);
        if (const std::optional<Steps> steps = steps_of(source, arguments)) {
            count(node, result, *steps, [](Typed number) { return number; });
            return;
        }
    } else {
        items = walk(source);
    }
    const bool may_be_array =
        items.layout == Layout::Boxed && (items.example.is(Type::Array) || items.example.is(Type::Unit));
    if (!may_be_array && !items.is_record(Type::Array)) {
        give_up(node, "it loops over something other than an array or a range");
    }
    Typed size = size_of(node, evaluators::array_size, items, Type::Array);
    count(node, result, {constant(Value::integer(0)), std::move(size), constant(Value::integer(1))},
          [&](Typed index) { return retained(look_up({&node, std::move(index)}, items)); });
}

/// Nothing unless every lane calls a native that `Counts`. Drops those in which it fails.
std::optional<Specialiser::Steps> Specialiser::steps_of(const Node& call, std::span<Typed> arguments) {
    for (std::size_t at = 0; at < arguments.size(); ++at) arguments[at] = narrowed(call, at, std::move(arguments[at]));
    const Native* native = likely_native(call, arguments);
    if (native == nullptr || !counts(native) || std::ranges::contains(arguments, Layout::Boxed, &Typed::layout))
        return std::nullopt;
    if (arguments.size() == 2) return Steps{arguments[0], arguments[1], constant(Value::integer(1))};

    Steps steps{arguments[0], arguments[1], arguments[2]};
    const bool is_whole = steps.step.layout == Layout::Int;
    const Typed moved = is_whole ? steps.step : binary(call, BinaryOp::Add, steps.start, steps.step);
    const Typed stands_still =
        binary(call, BinaryOp::Same, moved, is_whole ? constant(Value::integer(0)) : steps.start);
    fork(stands_still, [&] { give_up(call, "this range would never end"); }, [] {});
    return steps;
}

} // namespace troupe::vm
