#include "troupe/vm/suspension.hpp"

#include "troupe/vm/heap.hpp"
#include "troupe/vm/interpreter/stack.hpp"
#include "troupe/vm/machine.hpp"

#include <algorithm>
#include <bit>
#include <memory>

namespace troupe::vm {
namespace {

/// For a frame whose registers have all been emptied.
constexpr Instruction return_at_once{.opcode = Opcode::Return};

/// Where an array was when a call was suspended.
template <class T>
struct FormerPlace {
    std::uintptr_t address = 0;
    std::size_t count = 0;

    FormerPlace(const T* first, std::size_t size) : address(std::bit_cast<std::uintptr_t>(first)), count(size) {}

    /// If `pointer` was to one of its items, aims it at that item of the array which is at `now`.
    template <class Pointee>
    bool follow(Pointee*& pointer, T* now) const {
        const std::uintptr_t index = (std::bit_cast<std::uintptr_t>(pointer) - address) / sizeof(T);
        if (index >= count) return false;
        pointer = now + index;
        return true;
    }
};

} // namespace

/// In memory it is followed by the registers, and then by the frames, whose pointers are still to the former places.
struct alignas(16) Suspension::Saved {
    Heap* heap;
    FormerPlace<Value> former_registers;
    FormerPlace<Frame> former_frames;
    FormerPlace<Value> former_globals;

    [[nodiscard]] std::size_t bytes() const {
        return sizeof(Saved) + (former_registers.count * sizeof(Value)) + (former_frames.count * sizeof(Frame));
    }
    [[nodiscard]] std::span<Value> registers() { return {reinterpret_cast<Value*>(this + 1), former_registers.count}; }
    [[nodiscard]] std::span<Frame> frames() {
        return {reinterpret_cast<Frame*>(registers().data() + former_registers.count), former_frames.count};
    }
};

Suspension::~Suspension() {
    if (saved_ == nullptr) return;
    std::ranges::destroy(saved_->registers());
    saved_->heap->deallocate(saved_, saved_->bytes());
}

bool Suspension::is_possible(const Machine& machine) {
    return machine.stack().entries() == 1;
}

void Suspension::begin(Machine& machine) {
    Stack& stack = machine.stack();
    const Instance& instance = machine.instance();
    const std::span<const Frame> frames = stack.frames();
    const Value* registers = frames.front().registers;
    const Saved header{instance.heap,
                       {registers, static_cast<std::size_t>(stack.first_free() - registers)},
                       {frames.data(), frames.size()},
                       {instance.globals, instance.global_count}};
    saved_ = new (instance.heap->allocate(header.bytes())) Saved{header};
    std::ranges::uninitialized_value_construct(saved_->registers());
    stack.suspending = this;
}

bool Suspension::complete(Machine& machine) {
    Stack& stack = machine.stack();
    if (stack.suspending == nullptr) return false;
    Saved& saved = *std::exchange(stack.suspending, nullptr)->saved_;
    const std::span<Frame> frames = stack.frames();
    std::ranges::uninitialized_copy(frames, saved.frames());
    std::ranges::move(std::span{frames.front().registers, saved.registers().size()}, saved.registers().begin());
    // What a caller has left beyond them must not outlive its heap.
    const Value* end = std::ranges::max(frames, {}, &Frame::registers_end).registers_end();
    clear_registers(stack.first_free(), end);
    while (&stack.top() != frames.data()) stack.abandon();
    stack.top().pc = &return_at_once;
    return true;
}

void Suspension::restore(Machine& machine, Value* result) {
    Stack& stack = machine.stack();
    const Suspension emptied = std::move(*this);
    Saved& saved = *emptied.saved_;
    Value* registers = stack.first_free();
    try {
        for (const Frame& former : saved.frames()) {
            Frame frame = former;
            saved.former_registers.follow(frame.registers, registers);
            saved.former_registers.follow(frame.result, registers);
            stack.check_room(*frame.function, frame.registers);
            stack.push(*frame.function, frame.registers, frame.result) = frame;
        }
    } catch (const Fault&) {
        while (!stack.is_empty()) stack.abandon();
        throw;
    }
    for (Frame& frame : stack.frames()) {
        // Any other `this` is in a cell or a container that a register holds, and has not moved.
        Self& self = frame.self;
        if (self.mode == Self::Mode::Indirect) {
            saved.former_frames.follow(self.frame, stack.frames().data());
        } else if (self.mode != Self::Mode::None && !saved.former_registers.follow(self.value, registers)) {
            saved.former_globals.follow(self.value, machine.instance().globals);
        }
    }
    std::ranges::move(saved.registers(), registers);
    stack.frames().front().result = result;
    ++stack.top().pc;
}

Fault::Place Suspension::place() const {
    return saved_->frames().back().place();
}

void Suspension::for_each_function(FunctionRef<void(const Function&)> visit) const {
    for (const Frame& frame : saved_->frames()) visit(*frame.function);
}

std::span<const Value> Suspension::registers() const {
    return saved_->registers();
}

} // namespace troupe::vm
