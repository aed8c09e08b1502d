#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/vm/lanes/by_lane.hpp"
#include "troupe/vm/lanes/specialise.hpp"
#include "troupe/vm/lanes/typed.hpp"
#include "troupe/vm/program.hpp"

#include <map>
#include <set>

namespace troupe::vm {

/// What attempts at `specialise` have found out too late. An attempt that adds to it is void.
struct Lessons {
    /// The variables and results, or parts of them, that hold more than one type or change their size.
    std::set<std::pair<const void*, Trail>> boxed;
    /// The globals that cannot be taken as constants, since they are assigned to.
    std::set<const void*> changing;
    bool changes_heap = false;
    bool is_too_long_unrolled = false;
    /// Set from outside, to bring the attempts to an end.
    bool pins_nothing = false;

    [[nodiscard]] std::size_t count() const {
        return boxed.size() + changing.size() + (changes_heap ? 1 : 0) + (is_too_long_unrolled ? 1 : 0);
    }
};

/// One attempt at `specialise`: it walks the IR, tracking types where the interpreter would track values. Each group of
/// functions below is in the file specialise_NAME.cpp.
class Specialiser {
public:
    Specialiser(const Specimen& specimen, Lessons& lessons, LaneProgram& program);

    /// Nothing if no lane could finish.
    [[nodiscard]] std::optional<Draft> run();

private:
    /// A local, a global or the result of a branching node.
    struct Variable {
        const void* key = nullptr;
        /// Where it was declared. Lanes elsewhere are fewer, so an assignment there must leave the others alone.
        std::uint32_t region = 0;
        /// A step, at its declaration, that is free to give it its first value.
        std::size_t birth = 0;
        /// These slots are its own, and change.
        std::optional<Typed> home;
        std::set<Trail> changed;
        /// Of a global: its place among the program's variables, and whether any of it is taken as a constant.
        std::uint32_t number = 0;
        bool is_pinned = false;
    };
    /// A `Field`, an `Index` or the item of a `ForEach`, with its name or index.
    struct Step {
        const Node* node;
        Typed key;
    };
    /// A place whose indices have been walked. A temporary root is a variable too.
    struct Reference {
        Variable* root = nullptr;
        std::vector<Step> steps;
        bool is_read_only = false;
    };
    /// An assignment of the one operand, or the call of a native that changes its first argument.
    struct Change {
        const Node& node;
        std::span<const Typed> operands;
        bool is_call = false;
    };
    /// The part of a record that each lane names.
    struct Choice {
        std::optional<std::size_t> fixed;
        Slot slot = 0;
    };
    /// The numbers that a loop goes through: all Ints, or all Floats.
    struct Steps {
        Typed start;
        Typed end;
        Typed step;
        bool includes_end = false;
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
        const Reference* self = nullptr;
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
    using Wish = LaneProgram::Variable::Wish;

    // steps
    [[nodiscard]] Value example_of(Layout layout) const;
    [[nodiscard]] Value example_of(const Typed& value) const;
    Slot new_slot(std::size_t width);
    Typed new_value(Layout layout);
    Draft::Step& emit(const LaneKernels& kernels, Draft::Effect effect, std::span<const Slot> outputs,
                      std::span<const Slot> inputs);
    Draft::Step& compute(const LaneKernels& kernels, std::span<const Slot> outputs, std::span<const Slot> inputs);
    [[nodiscard]] bool are_steady(std::span<const Slot> slots) const;
    template <class T>
    const T* keep(T data) {
        return static_cast<const T*>(program_.data.emplace_back(std::make_shared<const T>(std::move(data))).get());
    }
    void explain(const Node& node, std::string text);
    [[noreturn]] void give_up(const Node& node, std::string text);
    [[nodiscard]] bool suits_record(const Value& value) const;
    Typed constant(const Value& value);
    Typed constant(const Value& value, Layout layout);
    Typed copy_of(const Typed& value);
    void at_start(Body body);

    // variables
    Variable declare(const void* key);
    void declare_local(const Node& node, std::uint32_t index, const void* key, Typed value);
    void assign(const Node& node, Variable& variable, Typed value);
    void assign(const Node& node, Variable& variable, Trail trail, Typed& home, Typed value);
    Typed conformed(const Node& node, const Variable& variable, Trail trail, Typed value);
    Typed home_for(const Typed& value);
    Typed empty_home_for(const Variable& variable, const Typed& value);
    void merge(const Node& node, const Variable& variable, Trail trail, Typed& home, const Typed& value);
    void learn_to_box(const Variable& variable, Trail trail, Typed& home);
    Typed read(const Typed& home);
    Typed read(const Variable& variable);
    void forget_what_changes_in(const Node& loop);

    // globals
    Variable& global(std::uint32_t index);
    Typed load(Variable& variable, const Column& column, LaneProgram::Variable entry, Trail trail, bool is_small);
    void wish(const Typed& value, Wish wish);
    void store_globals();
    void find_stores(const Variable& variable, std::uint32_t number, Trail trail, const Typed& home, bool has_changed,
                     std::vector<std::pair<std::uint32_t, Typed>>& stores);

    // places
    Reference reference_to(const Node& place, Variable& temporary);
    Typed read(const Reference& place);
    Typed read_place(const Node& place);
    Typed retained(Typed value);
    Typed look_up(const Step& step, Typed base);
    void change(const Node& node);
    Typed change(const Change& change, const Reference& place);
    Typed change(const Change& change, Variable& variable, Trail trail, Typed& home, std::span<const Step> steps);
    Typed change_heap(const Change& change, Typed& home, std::span<const Step> steps);
    [[nodiscard]] Place::Step as_stored(const Step& step) const;

    // records
    Typed construct(const Node& node, std::vector<Typed> parts);
    [[nodiscard]] static std::optional<std::size_t> fixed_part(const Typed& record, const Step& step);
    std::optional<Choice> choose_part(const Typed& record, const Step& step);
    Typed pick(const Node& node, Slot choice, std::vector<Typed> parts);
    Typed listed(const Typed& map, Role role);
    Typed size_of(const Node& node, Evaluator evaluate, const Typed& container, Type type);
    std::optional<Typed> contains(const Node& node, const Typed& container, const Typed& sought);

    // control
    Typed walk(const Node& node, bool wanted = true);
    Typed dispatch(const Node& node, bool wanted);
    std::vector<Typed> walk_all(std::span<const Node> nodes);
    Typed condition(const Node& node);
    Slot new_mask(std::optional<Slot> from);
    void include(Slot into, Slot lanes);
    void unite(Slot into, Slot first, Slot second);
    bool within(Slot mask, Body body);
    void rejoin(std::uint32_t age, std::span<const Slot> masks);
    void fork(const Typed& test, Body yes, Body no);
    Typed with_result(const void* key, bool wanted, FunctionRef<void(Variable*)> body);
    void give(const Node& node, Variable* result);
    void choose(std::span<const Node> arms, Variable* result);
    void settle(const Node& node, std::span<const Node> operands, Variable& result);
    Typed block(const Node& node, bool wanted);
    void escapable(std::uint32_t label, Variable* result, Body body);
    [[noreturn]] void leave(const Node& node);
    Typed inline_call(const Node& node, Frame& frame, std::span<Typed> arguments, bool wanted);

    // loops
    void take_turn(Exit& exit, Slot looping, Body turn);
    void repeat(const Node& node, Variable* result, FunctionRef<Typed()> test, Body turn, Body advance);
    void unroll(const Node& node, Variable* result, std::int64_t turns, FunctionRef<void(std::int64_t)> turn);
    void count(const Node& node, Variable* result, const Steps& steps, FunctionRef<Typed(Typed)> item_at);
    void for_range(const Node& node, Variable* result);
    void for_each(const Node& node, Variable* result);
    std::optional<Steps> steps_of(const Node& call, std::span<Typed> arguments);

    // types
    Guesses::Guess guess_at(const Node& node, std::size_t which, Layout hint = Layout::Boxed);
    Typed boxed(const Node& node, const Typed& value);
    Typed convert(const Node& node, const Typed& value, Layout layout, Guesses::Site* site = nullptr);
    Typed narrowed(const Node& node, std::size_t operand, Typed value);
    Typed has_type(const Typed& boxed, Type type);
    Typed for_each_number_type(const Node& node, const Typed& number, FunctionRef<Typed(const Typed&)> body);
    Typed as_float(const Node& node, const Typed& number);
    Slot vector_part_of(const Node& node, const Typed& number);

    // operators
    Typed emit_by_lane(const LaneKernels& kernels, ByLane work, std::span<const Typed> operands,
                       std::optional<Layout> result, const Value& example = {});
    Typed by_lane(const LaneKernels& kernels, ByLane work, std::span<const Typed> operands,
                  std::optional<Layout> result = {});
    Typed by_lane(const Node& node, std::span<const Typed> operands, std::optional<Layout> result = {});
    Typed apply_kernel(const Node& node, const LaneKernels& kernels, bool is_total, Layout result,
                       std::span<const Typed> operands);
    std::optional<Typed> folded(std::span<const Typed> operands, FunctionRef<Value(std::span<Value>)> evaluate);
    Typed unary(const Node& node, const Typed& operand);
    Typed binary(const Node& node, BinaryOp op, const Typed& left, const Typed& right);
    Typed binary_of_narrowed(const Node& node, BinaryOp op, Typed left, Typed right);
    Typed compare_with_unit(const Node& node, BinaryOp op, const Typed& other);

    // calls
    std::vector<Typed> arguments_of(const Node& call, Reference& place, Variable& temporary);
    Typed call_on_place(const Node& node, bool wanted);
    [[nodiscard]] const Native* likely_native(const Node& node, std::span<const Typed> arguments) const;
    Typed call_native(const Node& node, std::vector<Typed> arguments);
    Typed call_with_narrowed(const Node& node, std::vector<Typed> arguments);
    std::optional<Typed> call_by_role(const Node& node, const Native& native, std::span<const Typed> arguments);
    std::optional<Typed> call_lane_form(const Node& node, const Native& native, std::span<const Typed> arguments);
    Typed emit_lane_form(const Node& node, const Native& native, std::span<const Slot> inputs);

    // host
    Typed read_host(const Node& node, const Native* certain, std::span<const Typed> arguments);
    Typed read_override(const Node& reader, const Override& held);
    void change_host_variable(const Node& node, const Node& reader, Typed value);

    const Specimen& specimen_;
    /// Of the guesses, as this attempt began.
    std::uint64_t edition_ = specimen_.guesses.edition();
    Lessons& lessons_;
    LaneProgram& program_;
    const Literals& literals_;
    /// False under a limit on sizes that a record could pass, since only the heap checks that.
    bool has_records_;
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
    bool has_unrolled_ = false;
    std::map<const Function*, bool> returns_;
    std::optional<DropReason> first_refusal_;
};

} // namespace troupe::vm
