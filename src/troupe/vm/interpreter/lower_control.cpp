#include "troupe/vm/interpreter/lowering.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

const Value true_value = Value::boolean(true);
const Value false_value = Value::boolean(false);

/// Whether it can only give a Bool.
bool is_test(const Node& node) {
    return node.kind == Kind::And || node.kind == Kind::Or || (node.kind == Kind::Binary && is_comparison(node.binary));
}

} // namespace

void Lowering::tail(const Node& node) {
    const Scope scope{*this};
    const std::span<const Node> children = node.children;
    if (node.kind == Kind::Block && node.label == 0 && !children.empty()) {
        statements(children.first(children.size() - 1));
        tail(children.back());
    } else if (node.kind == Kind::If) {
        for (std::size_t arm = 0; arm + 1 < children.size(); arm += 2) {
            Jumps next;
            branch(children[arm], false, next);
            tail(children[arm + 1]);
            aim(next, here());
        }
        tail(children.back());
    } else {
        find_last_reads(node, std::nullopt);
        emit(node, Opcode::Return, 0, operand(node).at);
    }
}

/// Adds to `jumps` those that are taken when `condition` is `sense`.
void Lowering::branch(const Node& condition, bool sense, Jumps& jumps) {
    const Scope scope{*this};
    if (condition.kind == Kind::Unary && condition.unary == UnaryOp::Not && is_test(condition.children[0])) {
        branch(condition.children[0], !sense, jumps);
        return;
    }
    if (condition.kind == Kind::And || condition.kind == Kind::Or) {
        const bool settling = condition.kind == Kind::Or;
        Jumps past;
        for (const Node& child : condition.children) {
            if (&child == &condition.children.back()) {
                branch(child, sense, jumps);
            } else {
                branch(child, settling, settling == sense ? jumps : past);
            }
        }
        aim(past, here());
        return;
    }
    if (is_test(condition)) {
        const Right right = right_of(condition);
        binary(condition, opcode_among(Opcode::JumpEqual, BinaryOp::Equal, condition.binary, right), right, 0,
               left_operand(condition));
    } else {
        emit(condition, Opcode::JumpIf, 0, operand(condition).at);
    }
    code_.instructions.back().sense = sense;
    jumps.push_back(here() - 1);
}

void Lowering::logical(const Node& node, Register target) {
    Jumps done;
    emit(node, Opcode::LoadConstant, target).constant = &false_value;
    branch(node, false, done);
    emit(node, Opcode::LoadConstant, target).constant = &true_value;
    aim(done, here());
}

/// The locals that they declare stay in scope.
void Lowering::statements(std::span<const Node> nodes) {
    for (const Node& node : nodes) {
        if (node.kind == Kind::Let) {
            locals_[node.index] = temporary(node.children[0]);
        } else {
            lower(node, std::nullopt);
        }
    }
}

void Lowering::block(const Node& node, Target target) {
    const Register inside = top_;
    exits_.push_back({node.label, target, inside});
    const std::span<const Node> children = node.children;
    if (children.empty()) {
        unit(node, target);
    } else {
        statements(children.first(children.size() - 1));
        lower(children.back(), target);
    }
    clear_from(node, inside);
    aim(exits_.back().breaks, here());
    exits_.pop_back();
}

void Lowering::conditional(const Node& node, Target target) {
    const Node& otherwise = node.children.back();
    const bool has_otherwise = target || otherwise.kind != Kind::Constant;
    Jumps done;
    for (std::size_t arm = 0; arm + 1 < node.children.size(); arm += 2) {
        Jumps next;
        branch(node.children[arm], false, next);
        lower(node.children[arm + 1], target);
        if (has_otherwise || arm + 3 < node.children.size()) {
            done.push_back(here());
            emit(node, Opcode::Jump);
        }
        aim(next, here());
    }
    lower(otherwise, target);
    aim(done, here());
}

void Lowering::loop(const Node& node, Target target) {
    const Register state = top_;
    Jumps finished;
    Jumps first_turn;
    if (node.kind == Kind::ForRange) {
        temporary(node.children[0]);
        temporary(node.children[1]);
        holding_[state / register_size] = holding_[(state / register_size) + 1] = false;
        locals_[node.index] = take_register();
        finished.push_back(here());
        emit(node.children[0], Opcode::RangeStart, 0, state).sense = node.flag;
    } else if (node.kind == Kind::ForEach) {
        mark_holding(temporary(node.children[0]));
        unit(node, take_register());
        locals_[node.index] = take_register();
        mark_holding(locals_[node.index]);
        first_turn.push_back(here());
        emit(node, Opcode::Jump);
    }

    exits_.push_back({node.label, target, top_});
    const std::size_t start = here();
    if (node.kind == Kind::Loop && node.children.size() == 2) branch(node.children[0], false, finished);
    lower(node.children.back(), std::nullopt);
    const Exit exit = std::move(exits_.back());
    exits_.pop_back();

    aim(exit.continues, here());
    aim(first_turn, here());
    if (node.kind == Kind::ForEach) {
        emit(node.children[0], Opcode::EachNext, 0, state);
    } else {
        emit(node, node.kind == Kind::Loop ? Opcode::Repeat : Opcode::RangeNext, 0, state);
    }
    aim({here() - 1}, start);
    aim(finished, here());
    unit(node, target);
    aim(exit.breaks, here());
    clear_from(node, state);
}

void Lowering::leave(const Node& node) {
    // By position, since lowering the result may add exits and move them all.
    std::size_t which = exits_.size() - 1;
    while (exits_[which].label != node.label) --which;
    if (node.kind == Kind::Break) lower(node.children[0], exits_[which].target);
    Exit& exit = exits_[which];
    clear_from(node, exit.inside);
    (node.kind == Kind::Break ? exit.breaks : exit.continues).push_back(here());
    emit(node, Opcode::Jump);
}

void Lowering::guarded(const Node& node, Target target) {
    const auto begin = static_cast<std::uint32_t>(here());
    ++guards_;
    lower(node.children[0], target);
    --guards_;
    const auto end = static_cast<std::uint32_t>(here());
    emit(node, Opcode::Jump);

    const Register caught = take_register();
    locals_[node.index] = caught;
    mark_holding(caught);
    code_.handlers.push_back({begin, end, end + 1, caught});
    lower(node.children[1], target);
    clear_from(node, caught);
    aim({end}, here());
}

} // namespace troupe::vm
