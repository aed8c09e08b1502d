#include "troupe/vm/interpreter/lower.hpp"

#include "troupe/vm/interpreter/lowering.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace troupe::vm {
namespace {

constinit const Value unit_value;

/// A guess at the text of a number or a short string.
constexpr std::uint32_t bytes_per_part = 8;

/// For each local, the node that names it; or null if several do.
using Mentions = std::unordered_map<std::uint32_t, const Node*>;

/// Gives up, with false, if a part of `node` may run twice or jump out of it.
bool gather(const Node& node, std::optional<std::uint32_t> only, Mentions& mentions) {
    switch (node.kind) {
    case Kind::Loop:
    case Kind::ForRange:
    case Kind::ForEach:
    case Kind::Break:
    case Kind::Continue: return false;
    case Kind::Local:
        if (only.value_or(node.index) == node.index && !mentions.try_emplace(node.index, &node).second) {
            mentions[node.index] = nullptr;
        }
        return true;
    default:
        return std::ranges::all_of(node.children, [&](const Node& child) { return gather(child, only, mentions); });
    }
}

} // namespace

std::shared_ptr<const Code> lower(const Function& function, const LikelySlots& slots) {
    auto code = std::make_shared<Code>();
    Lowering{function, slots, *code}.tail(function.body);
    for (Instruction& instruction : code->instructions) {
        if (instruction.opcode == Opcode::Return) instruction.a = code->registers * register_size;
    }
    return code;
}

Lowering::Lowering(const Function& function, const LikelySlots& slots, Code& code)
    : slots_(slots), code_(code), locals_(std::max<std::size_t>(function.locals, function.parameters.size())) {
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        locals_[index] = take_register();
        mark_holding(locals_[index]);
    }
}

Instruction& Lowering::emit(const Node& node, Opcode opcode, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    code_.spans.push_back(node.span);
    return code_.instructions.emplace_back(Instruction{.opcode = opcode, .op = node.binary, .a = a, .b = b, .c = c});
}

Instruction& Lowering::emit_taking(const Node& node, Opcode opcode, std::uint32_t a, Operand b) {
    Instruction& instruction = emit(node, opcode, a, b.at);
    if (b.temporary) instruction.flags |= Instruction::TemporaryB;
    return instruction;
}

void Lowering::aim(const Jumps& jumps, std::size_t destination) {
    for (const std::size_t jump : jumps) {
        code_.instructions[jump].a = static_cast<std::uint32_t>((destination - jump) * sizeof(Instruction));
    }
}

Register Lowering::take_register() {
    const std::uint32_t number = top_ / register_size;
    code_.registers = std::max(code_.registers, number + 1);
    holding_.resize(code_.registers);
    holding_[number] = false;
    return std::exchange(top_, top_ + register_size);
}

/// A wrong "no" costs at most a copy of a container, never a wrong result. So `+` is a "no": what it makes is new.
bool Lowering::may_hold(const Node& node) const {
    switch (node.kind) {
    case Kind::Local: return holding_[locals_[node.index] / register_size];
    case Kind::Constant:
    case Kind::Unary:
    case Kind::Binary:
    case Kind::And:
    case Kind::Or: return false;
    default: return true;
    }
}

void Lowering::clear_from(const Node& node, Register base) {
    Register end = top_;
    while (base < end && !holding_[base / register_size]) base += register_size;
    while (base < end && !holding_[(end / register_size) - 1]) end -= register_size;
    if (base < end) emit(node, Opcode::Clear, base, end);
}

void Lowering::find_last_reads(const Node& node, std::optional<std::uint32_t> only) {
    Mentions mentions;
    if (guards_ > 0 || !gather(node, only, mentions)) return;
    for (const auto& [index, mention] : mentions) {
        if (mention != nullptr) last_reads_.insert(mention);
    }
}

void Lowering::lower(const Node& node, Target target) {
    const Scope scope{*this};
    switch (node.kind) {
    case Kind::Let:
        statements({&node, 1});
        unit(node, target);
        break;
    case Kind::Assign:
    case Kind::Update:
        assign(node);
        unit(node, target);
        break;
    case Kind::Block: block(node, target); break;
    case Kind::If: conditional(node, target); break;
    case Kind::Loop:
    case Kind::ForRange:
    case Kind::ForEach: loop(node, target); break;
    case Kind::Break:
    case Kind::Continue: leave(node); break;
    case Kind::Return: tail(node.children[0]); break;
    case Kind::Throw: emit_taking(node, Opcode::Throw, 0, operand(node.children[0])); break;
    case Kind::Try: guarded(node, target); break;
    case Kind::Call:
    case Kind::CallNative:
    case Kind::Method:
    case Kind::CallValue:
    case Kind::Apply: call(node, target); break;
    default:
        if (target) {
            value(node, *target);
        } else if (node.kind != Kind::Constant && node.kind != Kind::Local) {
            temporary(node);
            clear_from(node, scope.base());
        }
    }
}

void Lowering::value(const Node& node, Register target) {
    switch (node.kind) {
    case Kind::Constant: emit(node, Opcode::LoadConstant, target).constant = &node.value; break;
    case Kind::Local: emit_taking(node, Opcode::Move, target, variable(node)); break;
    case Kind::Global: emit(node, Opcode::LoadGlobal, target, node.index); break;
    case Kind::Content: emit(node, Opcode::LoadContent, target, operand(node.children[0]).at); break;
    case Kind::Self:
    case Kind::Field:
    case Kind::Index: get(node, target); break;
    case Kind::Unary: emit(node, Opcode::Unary, target, operand(node.children[0]).at).node = &node; break;
    case Kind::Binary: arithmetic(node, target, left_operand(node)); break;
    case Kind::And:
    case Kind::Or: logical(node, target); break;
    case Kind::NewCell: emit_taking(node, Opcode::NewCell, target, operand(node.children[0])); break;
    default: build(node, target);
    }
}

void Lowering::unit(const Node& node, Target target) {
    if (target) emit(node, Opcode::LoadConstant, *target).constant = &unit_value;
}

Register Lowering::temporary(const Node& node) {
    const Register at = take_register();
    lower(node, at);
    if (may_hold(node)) mark_holding(at);
    return at;
}

Lowering::Operand Lowering::operand(const Node& node, std::span<const Node* const> later) {
    const auto changes = [&](const Node* other) { return may_change_local(*other, node.index); };
    if (node.kind == Kind::Local && std::ranges::none_of(later, changes)) return {locals_[node.index], false};
    return {temporary(node), true};
}

Lowering::Operand Lowering::left_operand(const Node& node) {
    const Node* right = &node.children[1];
    return last_reads_.contains(node.children.data()) ? variable(node.children[0])
                                                      : operand(node.children[0], {&right, 1});
}

Right Lowering::right_of(const Node& binary) {
    const Node& right = binary.children[1];
    if (right.kind != Kind::Constant) return Right::Register;
    return right.value.is(Type::Int) && std::in_range<std::int32_t>(right.value.as_int()) ? Right::Int
                                                                                          : Right::Constant;
}

Instruction& Lowering::binary(const Node& node, Opcode opcode, Right right, Register a, Operand left) {
    if (right != Right::Register) {
        Instruction& instruction = emit_taking(node, opcode, a, left);
        instruction.constant = &node.children[1].value;
        if (right == Right::Int) instruction.c = static_cast<std::uint32_t>(instruction.constant->as_int());
        return instruction;
    }
    const Operand second = operand(node.children[1]);
    Instruction& instruction = emit_taking(node, opcode, a, left);
    instruction.c = second.at;
    if (second.temporary) instruction.flags |= Instruction::TemporaryC;
    return instruction;
}

Instruction& Lowering::arithmetic(const Node& node, Register target, Operand left) {
    if (node.binary > BinaryOp::Remainder) return binary(node, Opcode::Binary, Right::Register, target, left);
    const Right right = right_of(node);
    return binary(node, opcode_among(Opcode::Add, BinaryOp::Add, node.binary, right), right, target, left);
}

/// Makes an empty array, map or string, and adds the children one at a time, so a long literal needs no long frame.
void Lowering::build(const Node& node, Register target) {
    const auto count = static_cast<std::uint32_t>(node.children.size());
    Opcode add = Opcode::PushItem;
    if (node.kind == Kind::NewMap) {
        emit(node, Opcode::NewMap, target).constant = &node.value;
        add = Opcode::FillSlot;
    } else if (node.kind == Kind::Interpolate) {
        emit(node, Opcode::NewString, target, 0, count * bytes_per_part);
        add = Opcode::AppendText;
    } else if (node.kind == Kind::NewArray || count != 0) {
        emit(node, Opcode::NewArray, target, 0, count);
    }
    for (std::uint32_t index = 0; index < count; ++index) {
        const Scope scope{*this};
        const Node& child = node.children[index];
        if (add == Opcode::AppendText && child.kind == Kind::Constant) {
            emit(child, Opcode::AppendConstant, target).constant = &child.value;
        } else {
            emit_taking(child, add, target, last_reads_.contains(&child) ? variable(child) : operand(child)).c = index;
        }
    }
    if (node.kind == Kind::Closure) emit(node, Opcode::NewClosure, target).node = &node;
}

} // namespace troupe::vm
