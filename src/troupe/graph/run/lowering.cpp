#include "troupe/graph/run/lowering.hpp"

#include "troupe/graph/run/builtins.hpp"
#include "troupe/graph/run/cell_facts.hpp"
#include "troupe/graph/run/cell_plan.hpp"
#include "troupe/graph/run/vm_nodes.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace troupe::graph {
namespace {

using vm::BinaryOp;
using vm::Kind;
using Code = std::span<const IrInstruction>;

const vm::Natives& builtins() {
    static const vm::Natives natives = [] {
        vm::Natives all;
        add_pure_builtins(all);
        add_host_builtins(all);
        return all;
    }();
    return natives;
}

/// Writes one function at a time. It keeps a stack of the open blocks, and so never recurses.
class Lowering {
public:
    Lowering(const LoweringJob& job, const std::map<std::uint32_t, const vm::Function*>& routines)
        : job_(job), routines_(routines), nodes_(*job.program.literals), facts_(job.ir), locals_(job.ir.cells) {}

    void write(Code code, const CellPlan& plan, vm::Function& function) {
        plan_ = &plan;
        function_ = &function;
        function.locals = static_cast<std::uint32_t>(function.parameters.size());
        nodes_.place_at(code.front().node);
        blocks_.push_back(nodes_.make(Kind::Block));
        declare_inherited(code.front().index);
        declare_budget(code);
        for (const IrInstruction& instruction : code) {
            nodes_.place_at(instruction.node);
            lower(instruction);
            facts_.pass(instruction);
        }
        function.body = close_block();
    }

private:
    void add(vm::Node statement) { blocks_.back().children.push_back(std::move(statement)); }

    vm::Node close_block() {
        vm::Node block = std::move(blocks_.back());
        blocks_.pop_back();
        return block;
    }

    std::uint32_t declare(vm::Node value) {
        add(nodes_.indexed(Kind::Let, function_->locals, std::move(value)));
        return function_->locals++;
    }

    template <class... Arguments>
    [[nodiscard]] vm::Node call_builtin(std::string_view name, Arguments&&... arguments) const {
        return nodes_.call(builtins(), name, nodes_.make(Kind::CallNative, std::forward<Arguments>(arguments)...));
    }

    void declare_inherited(std::uint32_t entry) {
        for (const IrCell cell : plan_->inherited) {
            const IrEntry& start = job_.ir.entries[entry];
            if (start.kind == NodeKind::OnUpdate && cell == 0) {
                locals_[cell] = 0;
            } else if (start.kind == NodeKind::Delay || cell < info_of(start.kind).outputs.size()) {
                locals_[cell] = declare(call_builtin(builtin::load, nodes_.integer(cell)));
            } else {
                locals_[cell] = declare(nodes_.nil());
            }
        }
    }

    /// Code that cannot pass the limit does not count.
    void declare_budget(Code code) {
        std::uint64_t most = 0;
        bool loops = false;
        for (const IrInstruction& instruction : code) {
            if (instruction.opcode == IrOpcode::Charge) most += instruction.index;
            loops = loops || (instruction.opcode == IrOpcode::Label && label_of(instruction) == IrLabel::Loop);
        }
        budget_.reset();
        if (loops || most > job_.config.max_ops) budget_ = declare(nodes_.integer(job_.config.max_ops));
    }

    [[nodiscard]] IrLabel label_of(const IrInstruction& instruction) const { return job_.ir.labels[instruction.index]; }

    [[nodiscard]] vm::Node read(IrCell cell) const {
        if (const Literal* constant = facts_.constant(cell)) return nodes_.constant(*constant);
        if (plan_->is_on_host) return call_builtin(builtin::load, nodes_.integer(cell));
        return nodes_.indexed(Kind::Local, locals_[cell]);
    }

    /// A node with the instruction's operands for its children.
    [[nodiscard]] vm::Node with_operands(const IrInstruction& instruction, std::size_t first = 0) const {
        vm::Node node = nodes_.make(Kind::CallNative);
        for (const IrCell cell : std::span{instruction.operands}.subspan(first)) node.children.push_back(read(cell));
        return node;
    }

    void give(const IrInstruction& instruction, vm::Node value) {
        const IrCell cell = instruction.target;
        const bool is_loop_counter = instruction.opcode == IrOpcode::BinaryOp && cell == instruction.operands[0];
        if (cell == no_cell) {
            add(std::move(value));
        } else if (plan_->is_on_host) {
            add(call_builtin(builtin::store, nodes_.integer(cell), std::move(value)));
        } else if (is_loop_counter || std::ranges::binary_search(plan_->inherited, cell)) {
            add(nodes_.make(Kind::Assign, nodes_.indexed(Kind::Local, locals_[cell]), std::move(value)));
        } else {
            locals_[cell] = declare(std::move(value));
        }
    }

    void lower(const IrInstruction& instruction) {
        switch (instruction.opcode) {
        case IrOpcode::BinaryOp: give(instruction, binary(instruction)); break;
        case IrOpcode::Not: give(instruction, nodes_.negation(read(instruction.operands[0]))); break;
        case IrOpcode::Call: call(instruction); break;
        case IrOpcode::Charge: charge(instruction.index); break;
        case IrOpcode::Branch: branch(instruction); break;
        case IrOpcode::Label: label(instruction); break;
        case IrOpcode::Return: add(nodes_.nil()); break;
        // A constant goes where it is used, and the labels alone give the shape of the code.
        case IrOpcode::LoadConst:
        case IrOpcode::Jump: break;
        }
    }

    void charge(std::uint32_t operations) {
        if (!budget_) return;
        const vm::Node left = nodes_.indexed(Kind::Local, *budget_);
        add(nodes_.make(Kind::Assign, left, nodes_.binary(BinaryOp::Subtract, left, nodes_.integer(operations))));
        add(nodes_.make(Kind::If, nodes_.binary(BinaryOp::Less, left, nodes_.integer(0)),
                        call_builtin(builtin::exhausted), nodes_.nil()));
    }

    void branch(const IrInstruction& instruction) {
        vm::Node choice = nodes_.make(Kind::If, read(instruction.operands[0]));
        if (label_of(instruction) == IrLabel::Else) {
            add(std::move(choice));
            blocks_.push_back(nodes_.make(Kind::Block));
            return;
        }
        choice.children.push_back(nodes_.nil());
        choice.children.push_back(nodes_.make(Kind::Break, nodes_.nil()));
        choice.children.back().label = instruction.index;
        add(std::move(choice));
    }

    void label(const IrInstruction& instruction) {
        const IrLabel kind = label_of(instruction);
        if (kind == IrLabel::Else || kind == IrLabel::EndIf) {
            vm::Node arm = close_block();
            blocks_.back().children.back().children.push_back(arm.children.empty() ? nodes_.nil() : std::move(arm));
        } else if (kind == IrLabel::EndLoop) {
            vm::Node loop = nodes_.make(Kind::Loop, close_block());
            loop.label = instruction.index;
            add(std::move(loop));
        }
        if (kind == IrLabel::Else || kind == IrLabel::Loop) blocks_.push_back(nodes_.make(Kind::Block));
    }

    [[nodiscard]] vm::Node binary(const IrInstruction& instruction) const {
        const auto own = [&](BinaryOp op) {
            return nodes_.binary(op, read(instruction.operands[0]), read(instruction.operands[1]));
        };
        const auto native = [&](std::string_view name) {
            return nodes_.call(builtins(), name, with_operands(instruction));
        };
        const std::array types{facts_.type(instruction.operands[0]), facts_.type(instruction.operands[1])};
        const auto either_is = [&](DataType type) { return std::ranges::contains(types, type); };
        // The VM's operators are faster, and lanes do those on constants and `dt` once for all. But on two Ints they do
        // not wrap, and lanes have no kernel to add a number to a Vec3.
        const bool is_real = either_is(DataType::Float) || either_is(DataType::Vec3);
        const bool is_alike = is_real && types[0] == types[1];
        const auto equality = [&] {
            const bool is_exact = either_is(DataType::String) || either_is(DataType::Bool) || either_is(DataType::Vec3);
            return is_exact ? own(BinaryOp::Same) : native("Equal");
        };
        switch (instruction.op) {
        case IrBinaryOp::Add: return is_alike ? own(BinaryOp::Add) : native("Add");
        case IrBinaryOp::Subtract: return is_alike ? own(BinaryOp::Subtract) : native("Subtract");
        case IrBinaryOp::Multiply: return is_real ? own(BinaryOp::Multiply) : native("Multiply");
        case IrBinaryOp::Divide: return native("Divide");
        case IrBinaryOp::Equal: return equality();
        case IrBinaryOp::NotEqual: return nodes_.negation(equality());
        case IrBinaryOp::Greater: return own(BinaryOp::Greater);
        case IrBinaryOp::Less: return own(BinaryOp::Less);
        case IrBinaryOp::And: return own(BinaryOp::BitAnd);
        case IrBinaryOp::Or: break;
        }
        return own(BinaryOp::BitOr);
    }

    void call(const IrInstruction& instruction) {
        const auto give_builtin = [&](std::string_view name) {
            give(instruction, nodes_.call(builtins(), name, with_operands(instruction)));
        };
        switch (instruction.callee) {
        case IrCallee::Engine: return give(instruction, engine_call(instruction));
        case IrCallee::Clamp: return give_builtin("Clamp");
        case IrCallee::Lerp: return give_builtin("Lerp");
        case IrCallee::RandomRange: return give(instruction, random_range(instruction));
        case IrCallee::Delay: return delay(instruction);
        case IrCallee::Convert:
            if (facts_.type(instruction.operands[0]) != instruction.type)
                return give_builtin(name_of(instruction.type));
            return give(instruction, read(instruction.operands[0]));
        case IrCallee::GetVariable:
            if (const std::optional<std::uint32_t> variable = literal_variable(instruction)) {
                return give(instruction, nodes_.indexed(Kind::Global, VariableLayout::value_global(*variable)));
            }
            return give_builtin("GetVariable");
        case IrCallee::SetVariable:
            if (const std::optional<std::uint32_t> variable = literal_variable(instruction)) {
                return set_variable(*variable, read(instruction.operands[1]));
            }
            return give_builtin("SetVariable");
        case IrCallee::Routine:
            add(nodes_.make(Kind::Call));
            blocks_.back().children.back().function = routines_.at(instruction.index);
        }
    }

    [[nodiscard]] std::optional<std::uint32_t> literal_variable(const IrInstruction& instruction) const {
        const Literal* name = facts_.constant(instruction.operands[0]);
        return name != nullptr ? job_.variables.find(std::get<std::string>(*name)) : std::nullopt;
    }

    void set_variable(std::uint32_t variable, vm::Node value) {
        const vm::Node is_set = nodes_.indexed(Kind::Global, VariableLayout::flag_global(variable));
        if (job_.variables.may_pass_limit()) {
            add(nodes_.make(Kind::If, is_set, nodes_.nil(), call_builtin(builtin::claim, nodes_.integer(variable))));
        } else {
            add(nodes_.make(Kind::Assign, is_set, nodes_.constant(Literal{true})));
        }
        add(nodes_.make(Kind::Assign, nodes_.indexed(Kind::Global, VariableLayout::value_global(variable)),
                        std::move(value)));
    }

    void delay(const IrInstruction& instruction) {
        for (const IrCell cell : plan_->handed_on) add(call_builtin(builtin::store, nodes_.integer(cell), read(cell)));
        add(call_builtin("Delay", nodes_.integer(instruction.index), read(instruction.operands[0])));
    }

    [[nodiscard]] vm::Node random_range(const IrInstruction& instruction) const {
        const vm::Node min = read(instruction.operands[0]);
        vm::Node width = nodes_.binary(BinaryOp::Subtract, read(instruction.operands[1]), min);
        vm::Node drawn = linked(engine_native(builtin::random, 0), nodes_.make(Kind::CallNative));
        return nodes_.binary(BinaryOp::Add, min, nodes_.binary(BinaryOp::Multiply, std::move(width), std::move(drawn)));
    }

    [[nodiscard]] vm::Node engine_call(const IrInstruction& instruction) const {
        const std::string& name = job_.ir.functions[instruction.index];
        const std::size_t arity = instruction.operands.size();
        const bool may_move_self = (name == "SetPosition" || name == "SetRotation") && arity == 2;
        const Literal* entity = may_move_self ? facts_.constant(instruction.operands[0]) : nullptr;
        if (entity != nullptr && *entity == Literal{std::string{"self"}}) {
            return linked(engine_native_on_self(name), with_operands(instruction, 1));
        }
        return linked(engine_native(name, arity), with_operands(instruction));
    }

    [[nodiscard]] vm::Node linked(const vm::Native& general, vm::Node call) const {
        if (job_.calls.find(general.name, general.parameters.size()) == nullptr) {
            job_.calls.add(general);
            job_.link(job_.calls, general);
        }
        return nodes_.call(job_.calls, general.name, std::move(call));
    }

    const LoweringJob& job_;
    /// By label.
    const std::map<std::uint32_t, const vm::Function*>& routines_;
    VmNodes nodes_;
    CellFacts facts_;
    /// The local that each cell is in now.
    std::vector<std::uint32_t> locals_;
    const CellPlan* plan_ = nullptr;
    vm::Function* function_ = nullptr;
    std::vector<vm::Node> blocks_;
    /// The local with the operations that are left.
    std::optional<std::uint32_t> budget_;
};

vm::Node unset_variables(const VariableLayout& variables, const VmNodes& nodes) {
    vm::Node block = nodes.make(Kind::Block);
    const auto assign = [&](std::uint32_t global, const Literal& value) {
        block.children.push_back(nodes.make(Kind::Assign, nodes.indexed(Kind::Global, global), nodes.constant(value)));
    };
    for (std::uint32_t variable = 0; variable < variables.size(); ++variable) {
        assign(VariableLayout::value_global(variable), variables.unset_value(variable));
        assign(VariableLayout::flag_global(variable), Literal{false});
    }
    block.children.push_back(nodes.nil());
    return block;
}

/// How many of the host's cells a run needs.
std::uint32_t cells_needed(const IrProgram& ir, const IrEntry& entry, const CellPlan& plan) {
    if (plan.is_on_host) return ir.cells;
    const bool loads = entry.kind != NodeKind::OnUpdate && !plan.inherited.empty();
    return loads || plan.has_delay ? ir.frame : 0;
}

} // namespace

std::vector<Executable::Entry> lower(const LoweringJob& job) {
    vm::Program& program = job.program;
    const auto source = std::make_shared<const SourceFile>(job.ir.name, std::string(job.ir.nodes.size(), '\n'));
    const vm::Namespace& names = program.add_namespace();
    program.globals.resize(job.variables.others_global() + 1);
    vm::Function& main = program.add_function(source, names);
    main.body = unset_variables(job.variables, VmNodes{*program.literals});
    program.main = &main;

    const std::vector<Code> parts = split_code(job.ir);
    const std::vector<CellPlan> plans = plan_cells(job.ir, parts);
    std::vector<vm::Function*> functions;
    std::vector<Executable::Entry> entries;
    std::map<std::uint32_t, const vm::Function*> routines;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const IrInstruction& label = parts[part].front();
        vm::Function& function = *functions.emplace_back(&program.add_function(source, names));
        function.name = job.ir.nodes[label.node];
        function.span = {.offset = label.node};
        if (part >= job.ir.entries.size()) {
            routines.emplace(label.index, &function);
            continue;
        }
        if (job.ir.entries[part].kind == NodeKind::OnUpdate) function.parameters = {"dt"};
        entries.push_back({&function, cells_needed(job.ir, job.ir.entries[part], plans[part])});
    }

    Lowering lowering{job, routines};
    for (std::size_t part = 0; part < parts.size(); ++part) lowering.write(parts[part], plans[part], *functions[part]);
    program.finish();
    return entries;
}

} // namespace troupe::graph
