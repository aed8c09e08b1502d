#pragma once

// What each instruction does; see opcodes.def. Only interpret.cpp includes this.
//
// A handler does the common case inline, and leaves `pc` at the next instruction to run. Before anything that can fail
// it calls `save`. It never passes the cursor to a function that is not inlined, which would force it out of registers.

#include "troupe/vm/arithmetic.hpp"
#include "troupe/vm/interpreter/builders.hpp"
#include "troupe/vm/interpreter/calls.hpp"
#include "troupe/vm/interpreter/places.hpp"
#include "troupe/vm/interpreter/slow_paths.hpp"

namespace troupe::vm {

struct Cursor {
    Machine& machine;
    Stack& stack;
    Frame* frame;
    const Instruction* pc;
    Value* registers;

    [[gnu::always_inline]] Value& a() const { return at(registers, pc->a); }
    [[gnu::always_inline]] Value& b() const { return at(registers, pc->b); }
    template <Right Where>
    [[gnu::always_inline]] const Value& right() const {
        return Where == Right::Register ? at(registers, pc->c) : *pc->constant;
    }
    [[gnu::always_inline]] std::int64_t right_int() const { return static_cast<std::int32_t>(pc->c); }
    [[gnu::always_inline]] void save() const { frame->pc = pc; }
    [[gnu::always_inline]] void jump() {
        pc = reinterpret_cast<const Instruction*>(reinterpret_cast<const std::byte*>(pc) +
                                                  static_cast<std::int32_t>(pc->a));
    }
    [[gnu::always_inline]] void jump_if(bool condition) {
        if (condition) {
            // Keeps this a branch: as a conditional move, every later instruction would wait for the comparison.
            asm volatile("");
            jump();
        } else {
            ++pc;
        }
    }
    [[gnu::always_inline]] void charge() const {
        save();
        machine.charge(1);
    }
    [[gnu::always_inline]] void resume(Frame& top) {
        frame = &top;
        pc = top.pc;
        registers = top.registers;
    }
};

template <auto Work>
[[gnu::always_inline]] inline void run_outlined(Cursor& at) {
    at.save();
    Work(at.machine, *at.frame, *at.pc);
    ++at.pc;
}

[[gnu::always_inline]] inline void run_move(Cursor& at) {
    if (at.b().is_counted()) [[unlikely]] {
        at.a() = take_b(at.registers, *at.pc);
    } else {
        at.a().assign(at.b());
    }
    ++at.pc;
}

[[gnu::always_inline]] inline void run_load_constant(Cursor& at) {
    at.a().assign(*at.pc->constant);
    ++at.pc;
}

[[gnu::always_inline]] inline void run_load_global(Cursor& at) {
    at.a().assign(at.machine.instance().globals[at.pc->b]);
    ++at.pc;
}

[[gnu::always_inline]] inline void run_load_content(Cursor& at) {
    at.a().assign(content_of(at.b()));
    ++at.pc;
}

[[gnu::always_inline]] inline void run_clear(Cursor& at) {
    clear_registers(&at.a(), &at.b());
    ++at.pc;
}

[[gnu::always_inline]] inline void run_unary(Cursor& at) {
    at.save();
    at.a() = apply(at.machine, at.pc->node->unary, at.b());
    ++at.pc;
}

[[gnu::always_inline]] inline void run_binary(Cursor& at) {
    at.save();
    slow_binary(at.machine, at.registers, *at.pc, at.right<Right::Register>());
    ++at.pc;
}

/// False if it fails.
template <BinaryOp Op>
[[gnu::always_inline]] inline bool int_arithmetic(Value& target, std::int64_t left, std::int64_t right) {
    std::int64_t result = 0;
    if (!checked_arithmetic<Op>(left, right, result)) [[unlikely]]
        return false;
    target.assign(Value::integer(result));
    return true;
}

/// False if it is not for two Ints or two Floats, or fails.
template <BinaryOp Op>
[[gnu::always_inline]] inline bool quick_arithmetic(Value& target, const Value& left, const Value& right) {
    if (usually(left.is(Type::Float)) && usually(right.is(Type::Float))) {
        target.assign(Value::number(arithmetic<Op>(left.as_float(), right.as_float())));
        return true;
    }
    if (usually(left.is(Type::Int)) && usually(right.is(Type::Int)))
        return int_arithmetic<Op>(target, left.as_int(), right.as_int());
    return false;
}

/// False if it is not for a number, or fails.
template <BinaryOp Op>
[[gnu::always_inline]] inline bool quick_arithmetic(Value& target, const Value& left, std::int64_t right) {
    if (left.is(Type::Int)) [[likely]]
        return int_arithmetic<Op>(target, left.as_int(), right);
    if (!left.is(Type::Float)) [[unlikely]]
        return false;
    target.assign(Value::number(arithmetic<Op>(left.as_float(), static_cast<double>(right))));
    return true;
}

template <BinaryOp Op, Right Where>
[[gnu::always_inline]] inline void run_arithmetic(Cursor& at) {
    const bool done = Where == Right::Int ? quick_arithmetic<Op>(at.a(), at.b(), at.right_int())
                                          : quick_arithmetic<Op>(at.a(), at.b(), at.right<Where>());
    if (!done) [[unlikely]] {
        at.save();
        slow_binary(at.machine, at.registers, *at.pc, at.right<Where>());
    }
    ++at.pc;
}

[[gnu::always_inline]] inline void run_jump(Cursor& at) {
    at.jump();
}

[[gnu::always_inline]] inline void run_jump_if(Cursor& at) {
    if (!at.b().is(Type::Bool)) [[unlikely]] {
        at.save();
        fail_condition(at.machine, at.b());
    }
    at.jump_if(at.b().as_bool() == at.pc->sense);
}

template <BinaryOp Op, Right Where>
[[gnu::always_inline]] inline void run_compare(Cursor& at) {
    const Value& left = at.b();
    const Value& right = at.right<Where>();
    bool holds = false;
    if (Where != Right::Constant && usually(left.is(Type::Int)) &&
        usually(Where == Right::Int || right.is(Type::Int))) {
        holds = compare<Op>(left.as_int(), Where == Right::Int ? at.right_int() : right.as_int());
    } else if (Where != Right::Int && usually(left.is(Type::Float)) && usually(right.is(Type::Float))) {
        holds = compare<Op>(left.as_float(), right.as_float());
    } else if (Where == Right::Constant && left.is(Type::Int) && right.is(Type::Int)) {
        holds = compare<Op>(left.as_int(), right.as_int());
    } else [[unlikely]] {
        at.save();
        holds = slow_compare(at.machine, at.registers, *at.pc, right);
    }
    at.jump_if(holds == at.pc->sense);
}

[[gnu::always_inline]] inline void run_repeat(Cursor& at) {
    at.charge();
    at.jump();
}

[[gnu::always_inline]] inline void run_range_start(Cursor& at) {
    Value* state = &at.b();
    if (!state[0].is(Type::Int) || !state[1].is(Type::Int)) [[unlikely]] {
        at.save();
        fail_range(at.machine, state[0], state[1]);
    }
    const std::int64_t first = state[0].as_int();
    const std::int64_t end = state[1].as_int();
    const bool inclusive = at.pc->sense;
    const bool is_empty = inclusive ? first > end : first >= end;
    if (!is_empty) {
        new (state + 1) Value{Value::integer(inclusive ? end : end - 1)};
        state[2] = Value::integer(first);
    }
    at.jump_if(is_empty);
}

[[gnu::always_inline]] inline void run_range_next(Cursor& at) {
    at.charge();
    Value* state = &at.b();
    const std::int64_t current = state[0].as_int();
    if (current == state[1].as_int()) [[unlikely]] {
        ++at.pc;
        return;
    }
    // Known to hold an Int, so there is nothing to release.
    new (state) Value{Value::integer(current + 1)};
    state[2].assign(Value::integer(current + 1));
    at.jump();
}

[[gnu::always_inline]] inline void run_each_next(Cursor& at) {
    at.save();
    Value* state = &at.b();
    bool more = false;
    if (state[0].is(Type::Array)) [[likely]] {
        const std::span<const Value> items = state[0].as<Array>().items();
        const std::int64_t position = state[1].is(Type::Int) ? state[1].as_int() : 0;
        more = static_cast<std::size_t>(position) < items.size();
        if (more) {
            state[1].assign(Value::integer(position + 1));
            state[2].assign(items[position]);
        }
    } else {
        more = next_item(at.machine, state[0], state[1], state[2]);
    }
    if (more) at.machine.charge(1);
    at.jump_if(more);
}

template <Path Shape>
[[gnu::always_inline]] inline void run_get(Cursor& at) {
    if (const Value* stored = peek<false, Shape>(at.machine, *at.frame, at.registers, *at.pc)) [[likely]] {
        at.a().assign(*stored);
    } else {
        at.save();
        at.a() = read(at.machine, *at.frame, *at.pc->place);
    }
    ++at.pc;
}

template <Path Shape>
[[gnu::always_inline]] inline void run_set(Cursor& at) {
    if (!at.b().is_counted()) [[likely]] {
        if (Value* stored = peek<true, Shape>(at.machine, *at.frame, at.registers, *at.pc)) [[likely]] {
            stored->assign(at.b());
            ++at.pc;
            return;
        }
    }
    // Taken first: if it is the container itself, that is then no longer unique, and no cycle forms.
    Value value = take_b(at.registers, *at.pc);
    if (Value* stored = peek<true, Shape>(at.machine, *at.frame, at.registers, *at.pc)) [[likely]] {
        *stored = std::move(value);
    } else {
        at.save();
        slow_set(at.machine, *at.frame, *at.pc->place, std::move(value));
    }
    ++at.pc;
}

template <Path Shape>
[[gnu::always_inline]] inline void run_update(Cursor& at) {
    Value* stored = peek<true, Shape>(at.machine, *at.frame, at.registers, *at.pc);
    bool done = false;
    if (stored != nullptr) [[likely]] {
        if (at.pc->op == BinaryOp::Add) {
            done = quick_arithmetic<BinaryOp::Add>(*stored, *stored, at.b());
        } else if (at.pc->op == BinaryOp::Subtract) {
            done = quick_arithmetic<BinaryOp::Subtract>(*stored, *stored, at.b());
        }
    }
    if (!done) [[unlikely]] {
        at.save();
        slow_update(at.machine, *at.frame, *at.pc);
    }
    ++at.pc;
}

[[gnu::always_inline]] inline void run_call(Cursor& at) {
    at.charge();
    const Function& function = *at.pc->function;
    Value* registers = &at.b();
    at.stack.check_room(*at.frame, function, registers);
    at.resume(at.stack.push(*at.frame, function, registers, at.pc->has(Instruction::Discarded) ? nullptr : &at.a()));
}

template <auto Start>
[[gnu::always_inline]] inline void run_dynamic_call(Cursor& at) {
    at.save();
    if (Start(at.machine, *at.frame, *at.pc)) {
        at.resume(at.stack.top());
    } else {
        ++at.pc;
    }
}

} // namespace troupe::vm
