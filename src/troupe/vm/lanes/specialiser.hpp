#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/vm/lanes/by_lane.hpp"
#include "troupe/vm/lanes/draft.hpp"
#include "troupe/vm/lanes/specialise.hpp"
#include "troupe/vm/program.hpp"

#include <map>
#include <set>

namespace troupe::vm {

/// One attempt at `specialise`: it walks the IR, tracking types where the interpreter would track values.
/// specialise.cpp has the variables, specialise_control.cpp the masks, specialise_values.cpp the operators and calls,
/// and specialise_host.cpp what is read from the host.
class Specialiser {
public:
    /// `boxed` names the variables and results that earlier attempts found to hold more than one type. If this attempt
    /// adds to it, its work is void.
    Specialiser(const Specimen& specimen, std::set<const void*>& boxed, LaneProgram& program);

    /// Nothing if no lane could finish.
    [[nodiscard]] std::optional<Draft> run();

private:
    /// A value in every lane. Its slots are never written again.
    struct Typed {
        Layout layout = Layout::Unit;
        std::array<Slot, 3> slots{};
        /// A value of the kind that a lane is likely to hold; `()` if there is no telling.
        Value example;
        /// It is boxed and comes from the host, so only a run can show the type of what is made from it.
        bool is_unknown = false;

        [[nodiscard]] std::span<const Slot> used() const { return {slots.data(), parts_of(layout)}; }
    };
    /// A local, a global or the result of a branching node.
    struct Variable {
        const void* key = nullptr;
        /// Where it was declared. Lanes elsewhere are fewer, so an assignment there must leave the others alone.
        std::uint32_t region = 0;
        /// A step, at its declaration, that is free to give it its first value.
        std::size_t birth = 0;
        /// These slots are its own, and change.
        std::optional<Typed> home;
        bool written = false;
    };
    /// What the script has assigned to a variable of the host, in the lanes where it has.
    struct Override {
        Variable is_set;
        Variable value;
    };
    /// Somewhere that `Break`, `Continue` or `Return` sends lanes.
    struct Exit {
        const Exit* outer;
        std::uint32_t label;
        std::uint32_t age;
        /// The lanes that have left, and those that wait for the next turn.
        Slot left;
        Slot continued;
        /// Null if it is not wanted.
        Variable* result;
        mutable bool taken = false;
    };
    /// An inlined call.
    struct Frame {
        const Frame* caller;
        const Function& function;
        std::map<std::uint32_t, Variable> locals;
        Variable* self = nullptr;
        bool self_is_copy = false;
        const Exit* exit = nullptr;
        const Node* call = nullptr;
    };
    /// Where in the walk it is.
    struct Position {
        Frame* frame = nullptr;
        const Exit* exits = nullptr;
        Slot mask = Draft::rows;
        std::uint32_t region = 0;
        std::uint32_t depth = 0;
        bool is_in_loop = false;
    };
    /// Thrown when every lane has left the current region, and caught at its edge.
    struct Unreachable {};
    using Body = FunctionRef<void()>;

    // Drafting.
    [[nodiscard]] static Value example_of(Layout layout);
    Slot new_slot(std::size_t width);
    Typed new_value(Layout layout);
    Draft::Step& emit(const LaneKernels& kernels, Draft::Effect effect, std::span<const Slot> outputs,
                      std::span<const Slot> inputs);
    void compute(const LaneKernels& kernels, std::span<const Slot> outputs, std::span<const Slot> inputs);
    void explain(const Node& node, std::string text);
    [[noreturn]] void give_up(const Node& node, std::string text);
    Typed constant(const Value& value);
    [[nodiscard]] bool is_constant(const Typed& value) const;
    Typed copy_of(const Typed& value);
    void at_start(Body body);

    // Variables.
    Variable declare(const void* key);
    void assign(const Node& node, Variable& variable, Typed value);
    Typed read(const Variable& variable);
    Variable& global(std::uint32_t index);
    Variable* variable_of(const Node& node);
    void declare_local(const Node& node, std::uint32_t index, const void* key, Typed value);
    void change(const Node& node);
    void store_globals();

    // Control flow.
    Typed walk(const Node& node, bool wanted = true);
    Typed dispatch(const Node& node, bool wanted);
    Typed condition(const Node& node);
    Slot new_mask(std::optional<Slot> from);
    void include(Slot into, Slot lanes);
    bool within(Slot mask, Body body);
    void rejoin(std::uint32_t age, std::span<const Slot> masks);
    void fork(const Typed& test, Body yes, Body no);
    Typed with_result(const Node& node, bool wanted, FunctionRef<void(Variable*)> body);
    void give(const Node& node, Variable* result);
    void choose(std::span<const Node> arms, Variable* result);
    void settle(const Node& node, std::span<const Node> operands, Variable& result);
    Typed block(const Node& node, bool wanted);
    void escapable(std::uint32_t label, Variable* result, Body body);
    void repeat(const Node& node, Variable* result, FunctionRef<Typed()> test, Body turn, Body advance);
    void count(const Node& node, Variable* result);
    [[noreturn]] void leave(const Node& node);
    Typed inline_call(const Node& node, Frame& frame, std::span<Typed> arguments, bool wanted);

    // Values.
    Typed by_lane(const Node& node, Evaluator evaluate, std::span<const Typed> operands, std::optional<Layout> result);
    Typed convert(const Node& node, const Typed& value, Layout layout);
    Typed as_float(const Node& node, const Typed& number);
    Slot vector_part_of(const Node& node, const Typed& number);
    Typed apply_kernel(const Node& node, const LaneKernels& kernels, Layout result, std::span<const Typed> operands);
    Typed unary(const Node& node, const Typed& operand);
    Typed binary(const Node& node, BinaryOp op, Typed left, Typed right);
    std::optional<Typed> compare_with_unit(BinaryOp op, const Typed& left, const Typed& right);
    Typed look_up(const Node& node, std::span<const Typed> operands);
    std::vector<Typed> walk_place(const Node& place, std::span<const Node> arguments);
    std::vector<Typed> walk_all(std::span<const Node> nodes);
    Typed call_method(const Node& node, bool wanted);
    Typed call_native(const Node& node, std::span<const Typed> arguments);
    std::optional<Typed> call_lane_form(const Node& node, const Native& native, std::span<const Typed> arguments);

    // The host.
    Guesses::Guess guess_at(const Node& node);
    Typed read_host(const Node& node, const Native* certain, std::span<const Typed> arguments);
    Typed read_override(const Node& reader, const Override& held);
    void change_host_variable(const Node& node, const Node& reader, Typed value);

    const Specimen& specimen_;
    /// Of the guesses, as this attempt began.
    std::uint64_t edition_ = specimen_.guesses.edition();
    std::set<const void*>& boxed_;
    LaneProgram& program_;
    const Literals& literals_;
    Draft draft_;
    Position at_;
    std::map<std::uint32_t, Variable> globals_;
    /// By the native that reads the variable.
    std::map<const Overloads*, Override> overrides_;
    /// Steps that load the globals, which go before all others.
    std::vector<Draft::Step> loads_;
    std::vector<Typed> constants_;
    /// Slots that the prologue sets.
    std::set<Slot> steady_;
    /// For each jump, its own age and that of its exit. Regions, exits and jumps draw their ages from one counter.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> escapes_;
    std::uint32_t age_ = 0;
    std::size_t nodes_ = 0;
    std::map<const Function*, bool> returns_;
    std::optional<DropReason> first_refusal_;
};

} // namespace troupe::vm
