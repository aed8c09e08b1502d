#pragma once

// A function as the interpreter runs it: a register machine made from the IR, which it points into.

#include "troupe/vm/ir.hpp"
#include "troupe/vm/string.hpp"

#include <deque>
#include <optional>
#include <vector>

namespace troupe::vm {

enum class Opcode : std::uint8_t {
#define TROUPE_OP(name, ...) name,
#include "troupe/vm/interpreter/opcodes.def"
#undef TROUPE_OP
    /// Gives r[b] to the caller, and releases the registers below r[a]. It alone can end the interpreter's loop.
    Return,
};

/// The places that have instructions of their own, in the order of those.
enum class Path : std::uint8_t { Any, Index, Field, IndexField };

/// Where an operator's right operand is, in the order of their instructions.
enum class Right : std::uint8_t {
    /// r[c].
    Register,
    Constant,
    /// The constant, which is an Int that is in `c` too.
    Int,
};

/// The instruction for `op` and `right`, in a run of them that `first`, for `first_op`, starts.
constexpr Opcode opcode_among(Opcode first, BinaryOp first_op, BinaryOp op, Right right) {
    const int offset = (3 * (std::to_underlying(op) - std::to_underlying(first_op))) + std::to_underlying(right);
    return static_cast<Opcode>(std::to_underlying(first) + offset);
}

/// A register, as its distance in bytes from the frame's first.
using Register = std::uint32_t;
inline constexpr Register register_size = sizeof(Value);

[[gnu::always_inline]] inline Value& at(Value* registers, Register offset) {
    return *reinterpret_cast<Value*>(reinterpret_cast<std::byte*>(registers) + offset);
}

struct Place {
    enum class Root : std::uint8_t { Variable, Global, Self, Content };
    struct Step {
        /// Null for an index.
        const String* field = nullptr;
        /// The register of an index, or the likely slot of a field.
        std::uint32_t operand = 0;
        Span span;
        /// 0, 1 or 2 for the fields `x`, `y` and `z`.
        std::optional<std::uint8_t> vector_part;
    };

    Root root = Root::Variable;
    bool read_only = false;
    /// The register of a variable, temporary or cell; or a global's number.
    std::uint32_t operand = 0;
    Span span;
    std::vector<Step> steps;
    /// A copy of the last of them, which is one load nearer.
    Step last;
};

struct CallSite {
    const Node* node = nullptr;
    const Place* receiver = nullptr;
    /// How many arguments are in registers.
    std::uint32_t count = 0;
};

struct Instruction {
    enum Flag : std::uint8_t {
        TemporaryB = 1,
        TemporaryC = 2,
        IsUpdate = 4,
        Discarded = 8,
    };

    Opcode opcode = Opcode::Jump;
    BinaryOp op = BinaryOp::Add;
    std::uint8_t flags = 0;
    /// The outcome on which a conditional jump is taken, or that a range includes its end.
    bool sense = false;
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint32_t c = 0;
    union {
        const Value* constant = nullptr;
        const Place* place;
        const CallSite* site;
        const Function* function;
        const Node* node;
    };

    [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
};

struct Code {
    /// A `Try`, as instruction numbers. An inner one comes before those around it.
    struct Handler {
        std::uint32_t begin;
        std::uint32_t end;
        std::uint32_t target;
        /// Receives what was caught. The registers above it are dead.
        Register caught;
    };

    std::vector<Instruction> instructions;
    std::uint32_t registers = 0;
    /// One for each instruction.
    std::vector<Span> spans;
    std::vector<Handler> handlers;
    std::deque<Place> places;
    std::deque<CallSite> sites;
};

} // namespace troupe::vm
