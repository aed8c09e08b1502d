#include "troupe/graph/run/vm_nodes.hpp"

namespace troupe::graph {

vm::Node VmNodes::constant(const Literal& literal) const {
    vm::Node node = nil();
    switch (type_of(literal)) {
    case DataType::Bool: node.value = vm::Value::boolean(std::get<bool>(literal)); break;
    case DataType::Int: node.value = vm::Value::integer(std::get<std::int64_t>(literal)); break;
    case DataType::Float: node.value = vm::Value::number(std::get<double>(literal)); break;
    case DataType::String: node.value = literals_.string(std::get<std::string>(literal)); break;
    case DataType::Vec3: node.value = vm::Value::vec3(std::get<Vec3>(literal)); break;
    default: break;
    }
    return node;
}

vm::Node VmNodes::negation(vm::Node operand) const {
    vm::Node node = make(vm::Kind::Unary, std::move(operand));
    node.unary = vm::UnaryOp::Not;
    return node;
}

vm::Node VmNodes::binary(vm::BinaryOp op, vm::Node left, vm::Node right) const {
    vm::Node node = make(vm::Kind::Binary, std::move(left), std::move(right));
    node.binary = op;
    return node;
}

vm::Node VmNodes::call(const vm::Natives& natives, std::string_view name, vm::Node call) const {
    call.kind = vm::Kind::CallNative;
    call.value = literals_.string(name);
    call.natives = natives.find(name, call.children.size());
    return call;
}

} // namespace troupe::graph
