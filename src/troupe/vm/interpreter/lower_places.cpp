#include "troupe/vm/interpreter/lowering.hpp"

#include "troupe/vm/interpreter/places.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

Path path_of(const Place& place) {
    if (place.root != Place::Root::Variable || place.read_only || place.steps.empty()) return Path::Any;
    const bool first_is_field = place.steps.front().field != nullptr;
    if (place.steps.size() == 1) return first_is_field ? Path::Field : Path::Index;
    return place.steps.size() == 2 && !first_is_field && place.steps[1].field != nullptr ? Path::IndexField : Path::Any;
}

/// Whether its instructions write their target only as their very last act.
bool writes_last(const Node& node) {
    switch (node.kind) {
    case Kind::Constant:
    case Kind::Local:
    case Kind::Global:
    case Kind::Content:
    case Kind::Field:
    case Kind::Index:
    case Kind::Unary:
    case Kind::Binary:
    case Kind::Call:
    case Kind::CallNative:
    case Kind::Method: return true;
    default: return false;
    }
}

Opcode call_opcode(const Node& node) {
    switch (node.kind) {
    case Kind::Call: return Opcode::Call;
    case Kind::CallNative:
        if (node.natives != nullptr && std::ranges::any_of(node.natives->all(), &Native::calls_back)) {
            return Opcode::CallReentrant;
        }
        return node.flag ? Opcode::CallNativeOn : Opcode::CallNative;
    case Kind::Method: return Opcode::CallMethod;
    case Kind::CallValue: return Opcode::CallValue;
    default: return Opcode::Apply;
    }
}

} // namespace

/// Evaluates the root, if it is an expression, and the indices. `arguments` will run before the place is used.
const Place& Lowering::place(const Node& node, std::span<const Node> arguments) {
    std::vector<const Node*> steps;
    std::vector<const Node*> later;
    for (const Node& argument : arguments) later.push_back(&argument);
    const Node* root = &node;
    for (; root->kind == Kind::Field || root->kind == Kind::Index; root = root->children.data()) {
        steps.push_back(root);
        if (root->kind == Kind::Index) later.push_back(&root->children[1]);
    }
    std::ranges::reverse(steps);

    Place result{.read_only = root->read_only, .operand = root->index, .span = root->span};
    switch (root->kind) {
    case Kind::Local: result.operand = locals_[root->index]; break;
    case Kind::Global: result.root = Place::Root::Global; break;
    case Kind::Self: result.root = Place::Root::Self; break;
    case Kind::Content:
        result.root = Place::Root::Content;
        result.operand = operand(root->children[0], later).at;
        break;
    default: result.operand = temporary(*root);
    }
    for (const Node* step : steps) {
        if (step->kind == Kind::Field) {
            const auto& name = step->value.as<String>();
            result.steps.push_back({&name, slots_.of(name), step->span, vector_part(name)});
        } else {
            later.pop_back();
            const Operand index = operand(step->children[1], later);
            // No container is a valid index, so clearing it would be wasted.
            if (index.temporary) holding_[index.at / register_size] = false;
            result.steps.push_back({nullptr, index.at, step->span});
        }
    }
    if (!steps.empty()) result.last = result.steps.back();
    return code_.places.emplace_back(std::move(result));
}

Instruction& Lowering::emit_on_place(const Node& node, Opcode any_path, const Place& where) {
    Instruction& instruction = emit(node, Opcode(std::to_underlying(any_path) + std::to_underlying(path_of(where))));
    instruction.place = &where;
    (any_path == Opcode::Get ? instruction.b : instruction.a) = where.operand;
    if (!where.steps.empty()) instruction.c = where.steps.front().operand;
    return instruction;
}

void Lowering::get(const Node& node, Register target) {
    const Register base = top_;
    emit_on_place(node, Opcode::Get, place(node, {})).a = target;
    clear_from(node, base);
}

void Lowering::assign(const Node& node) {
    const Node& destination = node.children[0];
    const Node& source = node.children[1];
    const bool is_update = node.kind == Kind::Update;
    if (destination.kind == Kind::Local && !destination.read_only) {
        const Register local = locals_[destination.index];
        if (is_update) {
            arithmetic(node, local, {local, false}).flags |= Instruction::IsUpdate;
            return;
        }
        if (may_hold(source)) mark_holding(local);
        find_last_reads(source, destination.index);
        if (writes_last(source)) {
            lower(source, local);
        } else {
            emit_taking(node, Opcode::Move, local, operand(source));
        }
        return;
    }
    const Node* indices = &destination;
    const Operand value = operand(source, {&indices, 1});
    const Register base = top_;
    Instruction& instruction = emit_on_place(node, is_update ? Opcode::Update : Opcode::Set, place(destination, {}));
    instruction.b = value.at;
    if (value.temporary) instruction.flags |= Instruction::TemporaryB;
    clear_from(node, base);
}

void Lowering::call(const Node& node, Target target) {
    const Register base = top_;
    std::span<const Node> arguments = node.children;
    const Place* receiver = nullptr;
    const bool by_reference_second = node.kind == Kind::CallValue && node.flag;
    if (by_reference_second) {
        receiver = &place(arguments[1], arguments.subspan(2));
    } else if (node.kind == Kind::Method || node.kind == Kind::Apply || (node.kind == Kind::CallNative && node.flag)) {
        arguments = arguments.subspan(1);
        receiver = &place(node.children[0], arguments);
    }

    {
        const Scope scope{*this};
        for (const Node& argument : arguments) {
            if (by_reference_second && &argument == &arguments[1]) {
                take_register();
            } else {
                temporary(argument);
            }
        }
        Instruction& instruction = emit(node, call_opcode(node), target.value_or(0), scope.base());
        if (!target) instruction.flags |= Instruction::Discarded;
        if (node.kind == Kind::Call) {
            instruction.function = node.function;
        } else {
            instruction.site = &code_.sites.emplace_back(&node, receiver, static_cast<std::uint32_t>(arguments.size()));
        }
    }
    clear_from(node, base);
}

} // namespace troupe::vm
