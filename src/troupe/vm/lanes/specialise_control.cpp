// The walk over the IR, and the masks of its branches, blocks and calls.

#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/specialiser.hpp"
#include "troupe/vm/machine.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

using Effect = Draft::Effect;

// Inlining can multiply a script's size without bound, so what lies beyond these is left to the interpreter.
constexpr std::size_t most_nodes = 4'000;
constexpr std::size_t most_drafted_steps = 40'000;
constexpr std::uint32_t deepest_walk = 160;

bool has_return(const Node& node) {
    return node.kind == Kind::Return || std::ranges::any_of(node.children, has_return);
}

} // namespace

Typed Specialiser::walk(const Node& node, bool wanted) {
    const bool is_too_long = ++nodes_ > most_nodes || draft_.steps.size() > most_drafted_steps;
    if (is_too_long && has_unrolled_) lessons_.is_too_long_unrolled = true;
    if (is_too_long || at_.depth >= deepest_walk) give_up(node, "it is too long or too deeply nested");
    ++at_.depth;
    Typed value = dispatch(node, wanted);
    --at_.depth;
    return value;
}

Typed Specialiser::dispatch(const Node& node, bool wanted) {
    const std::span<const Node> children = node.children;
    switch (node.kind) {
    case Kind::Constant: return constant(node.value);
    case Kind::Local:
    case Kind::Global:
    case Kind::Self:
    case Kind::Field:
    case Kind::Index: return read_place(node);
    case Kind::Let: declare_local(node, node.index, &node, walk(children[0])); return {};
    case Kind::Assign:
    case Kind::Update: change(node); return {};
    case Kind::Unary: return unary(node, narrowed(node, 0, walk(children[0])));
    case Kind::Binary: {
        const Typed left = walk(children[0]);
        return binary(node, node.binary, left, walk(children[1]));
    }
    case Kind::And:
    case Kind::Or: return with_result(&node.children, true, [&](Variable* result) { settle(node, children, *result); });
    case Kind::NewArray:
    case Kind::NewMap: return construct(node, walk_all(children));
    case Kind::Interpolate: return by_lane(node, walk_all(children), Layout::Boxed);
    case Kind::Block:
        if (node.label == 0) return block(node, wanted);
        return with_result(&node.children, wanted, [&](Variable* result) {
            escapable(node.label, result, [&] {
                Typed value = block(node, wanted);
                if (wanted) assign(node, *result, std::move(value));
            });
        });
    case Kind::If: return with_result(&node.children, wanted, [&](Variable* result) { choose(children, result); });
    case Kind::Loop:
        return with_result(&node.children, wanted, [&](Variable* result) {
            const auto test = [&] { return children.size() == 2 ? condition(children[0]) : Typed{}; };
            repeat(node, result, test, [&] { walk(children.back(), false); }, [] {});
        });
    case Kind::ForRange: return with_result(&node.children, wanted, [&](Variable* result) { for_range(node, result); });
    case Kind::ForEach: return with_result(&node.children, wanted, [&](Variable* result) { for_each(node, result); });
    case Kind::Break:
    case Kind::Continue:
    case Kind::Return: leave(node);
    // A lane that fails drops out, and the interpreter runs the handler.
    case Kind::Try: return walk(children[0], wanted);
    case Kind::Throw: give_up(node, "it throws");
    case Kind::Call: {
        std::vector<Typed> arguments = walk_all(children);
        Frame frame{at_.frame, *node.function};
        return inline_call(node, frame, arguments, wanted);
    }
    case Kind::CallNative:
        if (const auto held = overrides_.find(node.natives); held != overrides_.end()) {
            return read_override(node, held->second);
        }
        return node.flag ? call_on_place(node, wanted) : call_native(node, walk_all(children));
    case Kind::Method: return call_on_place(node, wanted);
    case Kind::Content:
        if (host_reader_of(node) != nullptr) give_up(node, "this method could change a context global");
        break;
    case Kind::NewCell:
    case Kind::Closure:
    case Kind::CallValue:
    case Kind::Apply: break;
    }
    give_up(node, "it uses a closure or a function pointer");
}

std::vector<Typed> Specialiser::walk_all(std::span<const Node> nodes) {
    std::vector<Typed> values;
    values.reserve(nodes.size());
    for (const Node& node : nodes) values.push_back(walk(node));
    return values;
}

Typed Specialiser::condition(const Node& node) {
    return convert(node, walk(node), Layout::Bool);
}

/// A mask that may be changed: a copy of `from`, or empty.
Slot Specialiser::new_mask(std::optional<Slot> from) {
    return copy_of(from ? Typed{Layout::Bool, {*from}} : constant(Value::boolean(false))).slots[0];
}

void Specialiser::include(Slot into, Slot lanes) {
    emit(kernels::include(), Effect::Amends, {&into, 1}, {}).mask = lanes;
}

void Specialiser::unite(Slot into, Slot first, Slot second) {
    emit(*kernels::binary(BinaryOp::BitOr, Layout::Bool), Effect::Amends, {&into, 1}, std::array{first, second}).mask =
        Draft::rows;
}

/// Walks `body` as a region of its own. False if no lane reaches its end; else `mask` then holds those that do.
bool Specialiser::within(Slot mask, Body body) {
    const Position outside = at_;
    at_.mask = mask;
    at_.region = ++age_;
    const std::size_t skip = draft_.steps.size();
    draft_.steps.push_back({.control = Control::SkipIfNone, .mask = mask});
    bool reached = true;
    try {
        body();
    } catch (const Unreachable&) {
        reached = false;
    }
    draft_.steps[skip].number = static_cast<std::uint32_t>(draft_.steps.size());
    at_ = outside;
    return reached;
}

/// Ends a construct that began at `age`, out of which the lanes in `masks` come.
void Specialiser::rejoin(std::uint32_t age, std::span<const Slot> masks) {
    if (masks.empty()) throw Unreachable{};
    const auto went_further = [age](const auto& escape) { return escape.first > age && escape.second <= age; };
    if (std::ranges::any_of(escapes_, went_further)) unite(at_.mask, masks.front(), masks.back());
}

void Specialiser::fork(const Typed& test, Body yes, Body no) {
    // An arm that no lane can take is left out, so that its types box nothing.
    if (test.is_known) {
        test.example.as_bool() ? yes() : no();
        return;
    }
    const std::uint32_t age = age_;
    const std::array masks{new_slot(1), new_slot(1)};
    emit(kernels::split(), Effect::Computes, masks, test.used()).mask = at_.mask;
    std::vector<Slot> reached;
    if (within(masks[0], yes)) reached.push_back(masks[0]);
    if (within(masks[1], no)) reached.push_back(masks[1]);
    rejoin(age, reached);
}

Typed Specialiser::with_result(const void* key, bool wanted, FunctionRef<void(Variable*)> body) {
    Variable result = declare(key);
    body(wanted ? &result : nullptr);
    return read(result);
}

void Specialiser::give(const Node& node, Variable* result) {
    Typed value = walk(node, result != nullptr);
    if (result != nullptr) assign(node, *result, std::move(value));
}

void Specialiser::choose(std::span<const Node> arms, Variable* result) {
    if (arms.size() == 1) {
        give(arms[0], result);
        return;
    }
    fork(
        condition(arms[0]), [&] { give(arms[1], result); },
        [&] {
            ++at_.depth;
            choose(arms.subspan(2), result);
            --at_.depth;
        });
}

/// `And` or `Or`: each operand overwrites the result, in the lanes that the earlier ones have left open.
void Specialiser::settle(const Node& node, std::span<const Node> operands, Variable& result) {
    const Typed first = condition(operands[0]);
    assign(node, result, first);
    if (operands.size() == 1) return;
    const auto settled = [] {};
    const auto open = [&] {
        ++at_.depth;
        settle(node, operands.subspan(1), result);
        --at_.depth;
    };
    if (node.kind == Kind::And) {
        fork(first, open, settled);
    } else {
        fork(first, settled, open);
    }
}

Typed Specialiser::block(const Node& node, bool wanted) {
    Typed last;
    for (const Node& child : node.children) last = walk(child, wanted && &child == &node.children.back());
    return last;
}

void Specialiser::escapable(std::uint32_t label, Variable* result, Body body) {
    const std::uint32_t age = age_;
    const Exit exit{at_.exits, label, ++age_, new_mask(std::nullopt), 0, result};
    const Slot inside = new_mask(at_.mask);
    std::vector<Slot> reached;
    const bool ends = within(inside, [&] {
        at_.exits = &exit;
        body();
    });
    if (ends) reached.push_back(inside);
    if (exit.taken) reached.push_back(exit.left);
    rejoin(age, reached);
}

void Specialiser::leave(const Node& node) {
    const Exit* exit = at_.frame->exit;
    if (node.kind != Kind::Return) {
        for (exit = at_.exits; exit->label != node.label;) exit = exit->outer;
    }
    if (node.kind == Kind::Continue) {
        include(exit->continued, at_.mask);
    } else {
        give(node.children[0], exit->result);
        include(exit->left, at_.mask);
        exit->taken = true;
    }
    escapes_.emplace_back(++age_, exit->age);
    throw Unreachable{};
}

Typed Specialiser::inline_call(const Node& node, Frame& frame, std::span<Typed> arguments, bool wanted) {
    const Function& function = frame.function;
    std::uint64_t depth = 0;
    for (const Frame* caller = frame.caller; caller != nullptr; caller = caller->caller, ++depth) {
        if (&caller->function == &function) give_up(node, "it recurses");
    }
    if (depth > specimen_.machine.limits().call_depth) give_up(node, "its calls go too deep");
    if (frame.caller != nullptr) ++program_.calls;

    frame.call = &node;
    Frame* caller = std::exchange(at_.frame, &frame);
    for (std::uint32_t index = 0; index < arguments.size(); ++index) {
        declare_local(function.body, index, &function.parameters[index], std::move(arguments[index]));
    }
    const auto [returns, is_new] = returns_.try_emplace(&function);
    if (is_new) returns->second = has_return(function.body);
    Typed value;
    if (returns->second) {
        value = with_result(&function, wanted, [&](Variable* result) {
            escapable(0, result, [&] {
                frame.exit = at_.exits;
                give(function.body, result);
            });
        });
    } else {
        value = walk(function.body, wanted);
    }
    at_.frame = caller;
    return value;
}

} // namespace troupe::vm
