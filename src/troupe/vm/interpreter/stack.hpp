#pragma once

#include "troupe/base/limits.hpp"
#include "troupe/vm/fault.hpp"
#include "troupe/vm/interpreter/code.hpp"
#include "troupe/vm/program.hpp"

#include <memory>
#include <span>

namespace troupe::vm {

class Suspension;
struct Frame;

/// What `this` is in a call.
struct Self {
    enum class Mode : std::uint8_t {
        None,
        /// `value`, which nothing else can reach during the call, so pointers into it hold too.
        Private,
        /// `value`, which stays put, but which other code may replace.
        Exposed,
        /// `place` in `frame`, found afresh at each use, since the call might move or remove it.
        Indirect,
    };

    Mode mode = Mode::None;
    /// How many `Indirect` links lead to a variable.
    std::uint32_t hops = 0;
    Value* value = nullptr;
    const Place* place = nullptr;
    const Frame* frame = nullptr;
};

struct Frame {
    const Function* function;
    /// The running instruction. Of the top frame it is stored only before something that may fail or call.
    const Instruction* pc;
    Value* registers;
    /// Null if the result is not wanted.
    Value* result;
    Self self;

    [[nodiscard]] Value* registers_end() const { return registers + function->registers; }
    [[nodiscard]] std::uint32_t instruction_number() const {
        return static_cast<std::uint32_t>(pc - function->first_instruction);
    }
    [[nodiscard]] Fault::Place place() const { return {function, function->code->spans[instruction_number()]}; }
};

[[gnu::always_inline]] inline void clear_registers(Value* begin, const Value* end) {
    for (Value* value = begin; value != end; ++value) {
        if (value->is_counted()) [[unlikely]]
            *value = {};
    }
}

/// A machine's frames and registers. Neither ever moves, and a register that is in no frame holds no counted value.
/// A callee's registers start at its arguments, within those of its caller. The caller's may reach further, and those
/// beyond the arguments may hold dead values that are yet to be released.
class Stack {
public:
    explicit Stack(const Limits& limits);

    [[nodiscard]] Frame& top() const { return *top_; }
    [[nodiscard]] bool is_empty() const { return top_ == frames_.get(); }
    /// Outermost first.
    [[nodiscard]] std::span<Frame> frames() const { return {frames_.get() + 1, top_ + 1}; }
    /// How many calls from C++ are under way.
    [[nodiscard]] std::uint32_t entries() const { return entries_; }
    /// Where the registers of a call from C++ may start.
    [[nodiscard]] Value* first_free() const { return is_empty() ? values_.get() : top_->registers_end(); }

    /// Fails with `CallDepthLimit` unless `push` may be called.
    void check_room(const Function& function, const Value* registers) const { check_room(*top_, function, registers); }
    Frame& push(const Function& function, Value* registers, Value* result) {
        return push(*top_, function, registers, result);
    }
    /// Releases the top frame's registers too.
    void pop() { pop(*top_, top_->registers, top_->registers_end()); }

    // The same for the interpreter's loop, which has the `top` frame at hand.

    [[gnu::always_inline]] void check_room(const Frame& top, const Function& function, const Value* registers) const {
        if (&top == last_ || function.registers > values_end_ - registers) [[unlikely]]
            fail_depth();
    }
    [[gnu::always_inline]] Frame& push(Frame& top, const Function& function, Value* registers, Value* result) {
        Frame* frame = &top + 1;
        top_ = frame;
        frame->function = &function;
        frame->pc = function.first_instruction;
        frame->registers = registers;
        frame->result = result;
        frame->self.mode = Self::Mode::None;
        return *frame;
    }
    [[gnu::always_inline]] void pop(Frame& top, Value* registers, const Value* end) {
        do {
            if (Value::any_counted(std::span<const Value, tested_together>{registers, tested_together})) [[unlikely]] {
                release(registers, end);
                break;
            }
            registers += tested_together;
        } while (registers < end);
        top_ = &top - 1;
    }

    /// Pops a frame that has used no register.
    void abandon() { --top_; }

    /// What recurses in C++ (a callback, an indirect `this`) has this bound whatever the limit on depth is set to.
#ifdef __EMSCRIPTEN__
    /// A browser's own stack, which a module cannot measure, holds under 900 of them.
    static constexpr std::uint32_t deepest_recursion = 512;
#else
    static constexpr std::uint32_t deepest_recursion = 1000;
#endif
    /// Unoptimised frames are large enough to use up a thread's 8 MiB before that.
    static constexpr std::uintptr_t most_recursion_bytes = 6U << 20U;
    [[noreturn]] void fail_depth() const;

    /// Counts a call from C++ for as long as it lasts.
    class Entry {
    public:
        explicit Entry(Stack& stack) : stack_(stack) {
            const auto here = std::bit_cast<std::uintptr_t>(__builtin_frame_address(0));
            if (stack.entries_ == 0) stack.first_entry_ = here;
            if (stack.entries_ > deepest_recursion || here + most_recursion_bytes < stack.first_entry_) {
                stack.fail_depth();
            }
            ++stack.entries_;
        }
        ~Entry() { --stack_.entries_; }
        Entry(const Entry&) = delete;
        Entry& operator=(const Entry&) = delete;

    private:
        Stack& stack_;
    };

    /// While a step of a place runs: where to show its error, which is finer than its instruction's span.
    const Span* detail = nullptr;
    /// From `Suspension::begin` until its native has returned.
    Suspension* suspending = nullptr;

private:
    /// As many are kept beyond the last register, so that `pop` may look past it.
    static constexpr std::size_t tested_together = 4;

    static void release(Value* begin, const Value* end) noexcept;

    struct Free {
        void operator()(void* memory) const;
    };

    std::uint64_t depth_;
    std::uint32_t entries_ = 0;
    /// Where the outermost `Entry` is on the C++ stack, which grows downward.
    std::uintptr_t first_entry_ = 0;
    /// Zeroed by the system a page at a time, so only the part that is used takes memory. The first frame is unused.
    std::unique_ptr<Value, Free> values_;
    std::unique_ptr<Frame, Free> frames_;
    Value* values_end_;
    Frame* top_;
    Frame* last_;
};

} // namespace troupe::vm
