#include "troupe/vm/interpreter/interpret.hpp"

#include "troupe/vm/interpreter/handlers.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

/// Unwinding takes about as long as this many loop turns, and `loop { try { throw; } catch {} }` must end soon.
constexpr std::uint64_t operations_per_catch = 100;

/// With no optimiser, the locals of inlined handlers would all add to the frame of `dispatch`, and callbacks would use
/// up the C++ stack well within the limit on depth.
template <void (*Handler)(Cursor&)>
#ifdef __OPTIMIZE__
[[gnu::always_inline]]
#endif
inline void perform(Cursor& cursor) {
    Handler(cursor);
}

[[gnu::noinline]] void dispatch(Machine& machine, const Frame* entry) {
    static const void* const labels[] = {
#define TROUPE_OP(name, ...) &&name,
#include "troupe/vm/interpreter/opcodes.def"
#undef TROUPE_OP
        &&Return};

    Cursor cursor{machine, machine.stack()};
    cursor.resume(cursor.stack.top());
    goto* labels[static_cast<std::size_t>(cursor.pc->opcode)];

#define TROUPE_OP(name, ...)                                                                                           \
    name:                                                                                                              \
    perform<__VA_ARGS__>(cursor);                                                                                      \
    goto* labels[static_cast<std::size_t>(cursor.pc->opcode)];
#include "troupe/vm/interpreter/opcodes.def"
#undef TROUPE_OP

Return: {
    Value result = std::move(cursor.b());
    cursor.stack.pop(*cursor.frame, cursor.registers, &cursor.a());
    if (Value* target = cursor.frame->result) [[likely]] {
        if (target->is_counted()) [[unlikely]]
            *target = {};
        new (target) Value{std::move(result)};
    }
}
    if (cursor.frame == entry) return;
    cursor.resume(cursor.frame[-1]);
    ++cursor.pc;
    goto* labels[static_cast<std::size_t>(cursor.pc->opcode)];
}

const Code::Handler* handler_of(const Frame& frame) {
    const std::vector<Code::Handler>& handlers = frame.function->code->handlers;
    const auto found = std::ranges::find_if(handlers, [at = frame.instruction_number()](const Code::Handler& handler) {
        return handler.begin <= at && at < handler.end;
    });
    return found == handlers.end() ? nullptr : &*found;
}

/// Points `frame` at its handler. If even that passes a limit, `fault` becomes the new fault and this returns false.
bool enter_handler(Machine& machine, Frame& frame, const Code::Handler& handler, Fault& fault) try {
    machine.charge(operations_per_catch + fault.trace.size());
    Value* caught = &at(frame.registers, handler.caught);
    clear_registers(caught, frame.registers_end());
    *caught = fault.kind == Fault::Kind::Thrown ? fault.value : machine.language().caught(machine, fault);
    frame.pc = &frame.function->code->instructions[handler.target];
    return true;
} catch (Fault& worse) {
    fault = std::move(worse);
    fault.trace = {frame.place()};
    return false;
}

/// Pops frames until one catches `fault`, and returns true, or until `entry` has gone.
bool unwind(Machine& machine, const Frame* entry, Fault& fault) {
    Stack& stack = machine.stack();
    while (true) {
        Frame& frame = stack.top();
        fault.trace.push_back(frame.place());
        if (const Span* detail = std::exchange(stack.detail, nullptr)) fault.trace.back().span = *detail;
        const bool catchable = fault.kind == Fault::Kind::Error || fault.kind == Fault::Kind::Thrown;
        const Code::Handler* handler = catchable ? handler_of(frame) : nullptr;
        if (handler != nullptr && enter_handler(machine, frame, *handler, fault)) return true;
        stack.pop();
        if (&frame == entry) return false;
    }
}

Fault current_fault() {
    try {
        throw;
    } catch (const std::exception& error) {
        return {.code = "HostException", .message = error.what()};
    } catch (...) {
        return {.code = "HostException", .message = "a host function threw an exception"};
    }
}

[[gnu::noinline]] void recover(Machine& machine, const Frame* entry, Fault&& fault) {
    if (!unwind(machine, entry, fault)) throw std::move(fault);
}

} // namespace

void interpret(Machine& machine, const Frame* entry) {
    while (true) {
        try {
            dispatch(machine, entry);
            return;
        } catch (Fault& fault) {
            recover(machine, entry, std::move(fault));
        } catch (...) {
            recover(machine, entry, current_fault());
        }
    }
}

} // namespace troupe::vm
