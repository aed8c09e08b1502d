#pragma once

#include "troupe/vm/interpreter/code.hpp"
#include "troupe/vm/likely_slots.hpp"
#include "troupe/vm/program.hpp"

#include <optional>
#include <span>
#include <unordered_set>

namespace troupe::vm {

/// Turns one function's IR into instructions. Registers are handed out as a stack, locals and temporaries alike.
/// lower.cpp has the expressions, lower_control.cpp the control flow, and lower_places.cpp the places and calls.
class Lowering {
public:
    Lowering(const Function& function, const LikelySlots& slots, Code& code);

    /// Evaluates `node` and returns its value from the function.
    void tail(const Node& node);

private:
    /// Where a value goes: a register that the node does not read, or nowhere.
    using Target = std::optional<Register>;
    using Jumps = std::vector<std::size_t>;

    struct Operand {
        Register at;
        bool temporary;
    };
    /// A loop or block that `Break` can leave.
    struct Exit {
        std::uint32_t label;
        Target target;
        /// The first register that belongs to its inside.
        Register inside;
        Jumps breaks;
        Jumps continues;
    };
    /// Frees the registers taken during its life.
    class Scope {
    public:
        explicit Scope(Lowering& lowering) : lowering_(lowering), base_(lowering.top_) {}
        ~Scope() { lowering_.top_ = base_; }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

        [[nodiscard]] Register base() const { return base_; }

    private:
        Lowering& lowering_;
        Register base_;
    };

    Instruction& emit(const Node& node, Opcode opcode, std::uint32_t a = 0, std::uint32_t b = 0, std::uint32_t c = 0);
    Instruction& emit_taking(const Node& node, Opcode opcode, std::uint32_t a, Operand b);
    [[nodiscard]] std::size_t here() const { return code_.instructions.size(); }
    void aim(const Jumps& jumps, std::size_t destination);
    Register take_register();
    /// Notes that a register may keep a container alive, so that it is cleared when its scope ends.
    void mark_holding(Register at) { holding_[at / register_size] = true; }
    [[nodiscard]] bool may_hold(const Node& node) const;
    void clear_from(const Node& node, Register base);

    /// Notes the locals that `node` may move from, as it names them once and they are then dead: `only`, or else all.
    void find_last_reads(const Node& node, std::optional<std::uint32_t> only);
    /// The register of a `Local`, as a temporary if nothing will read it again.
    [[nodiscard]] Operand variable(const Node& node) const {
        return {locals_[node.index], last_reads_.contains(&node)};
    }

    void lower(const Node& node, Target target);
    void value(const Node& node, Register target);
    void unit(const Node& node, Target target);
    Register temporary(const Node& node);
    /// A local's own register, unless one of `later` might change it before it is used.
    Operand operand(const Node& node, std::span<const Node* const> later = {});
    Instruction& binary(const Node& node, Opcode opcode, Right right, Register a, Operand left);
    [[nodiscard]] static Right right_of(const Node& binary);
    Instruction& arithmetic(const Node& node, Register target, Operand left);
    Operand left_operand(const Node& node);
    void build(const Node& node, Register target);

    void branch(const Node& condition, bool sense, Jumps& jumps);
    void logical(const Node& node, Register target);
    void statements(std::span<const Node> nodes);
    void block(const Node& node, Target target);
    void conditional(const Node& node, Target target);
    void loop(const Node& node, Target target);
    void leave(const Node& node);
    void guarded(const Node& node, Target target);

    const Place& place(const Node& node, std::span<const Node> arguments);
    Instruction& emit_on_place(const Node& node, Opcode any_path, const Place& where);
    void get(const Node& node, Register target);
    void assign(const Node& node);
    void call(const Node& node, Target target);

    const LikelySlots& slots_;
    Code& code_;
    std::vector<Register> locals_;
    std::vector<bool> holding_;
    std::vector<Exit> exits_;
    std::unordered_set<const Node*> last_reads_;
    /// How many `Try` bodies are open. A handler could see that a local had been moved from.
    std::uint32_t guards_ = 0;
    Register top_ = 0;
};

} // namespace troupe::vm
