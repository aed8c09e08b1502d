#include "troupe/graph/run/operations.hpp"

#include "troupe/graph/run/vm_values.hpp"
#include "troupe/vm/string.hpp"

#include <format>
#include <utility>

namespace troupe::graph {
namespace {

using vm::BinaryOp;
using vm::Type;

std::string_view type_name(Type type) {
    switch (type) {
    case Type::Bool: return "a Bool";
    case Type::Int: return "an Int";
    case Type::Float: return "a Float";
    case Type::String: return "a String";
    case Type::Vec3: return "a Vec3";
    case Type::Entity: return "an Entity";
    default: return "nil";
    }
}

[[noreturn]] void fail_with(RuntimeError::Kind kind, std::string hint = {}) {
    RuntimeError error = RuntimeError::of(kind, {});
    error.hint = std::move(hint);
    fail(std::move(error));
}

/// A number or a Vec3.
vm::Value operand_of(const vm::Value& value) {
    if (value.is(Type::Unit)) return vm::Value::integer(0);
    if (value.is_number() || value.is(Type::Vec3)) return value;
    fail_with(RuntimeError::Kind::TypeError, std::format("there is no arithmetic on {}", type_name(value.type())));
}

Vec3 vector_of(const vm::Value& operand) {
    return operand.is(Type::Vec3) ? operand.as_vec3() : vm::spread(operand.to_float());
}

template <class T>
T compute(BinaryOp op, T a, T b) {
    if (op == BinaryOp::Divide && has_zero(b)) fail_with(RuntimeError::Kind::DivisionByZero);
    return vm::with_operator<BinaryOp::Add, BinaryOp::Divide>(op,
                                                              [&]<BinaryOp Op> { return vm::arithmetic<Op>(a, b); });
}

vm::Value joined(vm::Machine& machine, const vm::Value& a, const vm::Value& b) {
    const vm::Value first = converted(machine, a, DataType::String);
    const vm::Value second = converted(machine, b, DataType::String);
    const std::size_t size = vm::text_of(first).size() + vm::text_of(second).size();
    if (size > max_joined_bytes) fail_with(RuntimeError::Kind::ResourceLimitExceeded);
    vm::Value result = vm::make_string(machine.heap(), vm::text_of(first), size);
    vm::append(machine.heap(), result, vm::text_of(second));
    return result;
}

/// Graphs have no fields, indices, iteration, interpolation or exceptions, so their code asks for none of those.
class GraphLanguage final : public vm::Language {
public:
    [[nodiscard]] std::string_view type_name(const vm::Value& value) const override { return type_name(value.type()); }
    [[nodiscard]] std::string_view type_name(Type type) const override { return graph::type_name(type); }

    [[nodiscard]] vm::Value binary(vm::Machine& machine, BinaryOp op, vm::Value left,
                                   const vm::Value& right) const override {
        return arithmetic(machine, op, left, right);
    }
    void update(vm::Machine& machine, BinaryOp op, vm::Value& target, const vm::Value& right) const override {
        target = arithmetic(machine, op, target, right);
    }

    [[nodiscard]] vm::Value get_field(vm::Machine&, const vm::Value&, const vm::String&) const override { refuse(); }
    bool set_field(vm::Machine&, vm::Value&, const vm::String&, vm::Value) const override { refuse(); }
    [[nodiscard]] vm::Value get_index(vm::Machine&, const vm::Value&, const vm::Value&) const override { refuse(); }
    void set_index(vm::Machine&, vm::Value&, const vm::Value&, vm::Value) const override { refuse(); }
    bool next(vm::Machine&, const vm::Value&, vm::Value&, vm::Value&) const override { refuse(); }
    void append_text(vm::Machine&, vm::Value&, const vm::Value&) const override { refuse(); }
    [[nodiscard]] vm::Value caught(vm::Machine&, const vm::Fault&) const override { refuse(); }
    [[nodiscard]] std::string describe_thrown(const vm::Value&) const override { return {}; }

private:
    [[noreturn]] static void refuse() { fail_with(RuntimeError::Kind::TypeError); }
};

} // namespace

vm::Value arithmetic(vm::Machine& machine, BinaryOp op, const vm::Value& a, const vm::Value& b) {
    if (op == BinaryOp::Add && (a.is(Type::String) || b.is(Type::String))) return joined(machine, a, b);
    const vm::Value left = operand_of(a);
    const vm::Value right = operand_of(b);
    if (left.is(Type::Vec3) || right.is(Type::Vec3)) {
        return vm::Value::vec3(compute(op, vector_of(left), vector_of(right)));
    }
    if (left.is(Type::Int) && right.is(Type::Int) && op != BinaryOp::Divide) {
        return vm::Value::integer(vm::with_operator<BinaryOp::Add, BinaryOp::Multiply>(
            op, [&]<BinaryOp Op> { return wrapping<Op>(left.as_int(), right.as_int()); }));
    }
    return vm::Value::number(compute(op, left.to_float(), right.to_float()));
}

vm::Value lerp(const vm::Value& a, const vm::Value& b, double t) {
    const vm::Value from = operand_of(a);
    const vm::Value to = operand_of(b);
    if (from.is_number() && to.is_number()) return vm::Value::number(between(from.to_float(), to.to_float(), t));
    return vm::Value::vec3(between(vector_of(from), vector_of(to), vm::spread(t)));
}

bool are_equal(const vm::Value& a, const vm::Value& b) {
    if (a.type() != b.type()) return a.is_number() && b.is_number() && a.to_float() == b.to_float();
    switch (a.type()) {
    case Type::Float: return a.as_float() == b.as_float();
    case Type::Vec3: return a.as_vec3() == b.as_vec3();
    case Type::String: return a.as<vm::String>().equals(b.as<vm::String>());
    default: return a.is_identical(b);
    }
}

vm::Value converted(vm::Machine& machine, const vm::Value& value, DataType to) {
    if (value.is(Type::String) && (to == DataType::String || to == DataType::Entity)) return value;
    if (const std::optional<Value> result = convert(from_vm(value), to)) return to_vm(machine.heap(), *result);
    fail_with(RuntimeError::Kind::TypeError,
              std::format("it needs the type {}, and got {}", name_of(to), type_name(value.type())));
}

const vm::Language& language() {
    static const GraphLanguage instance;
    return instance;
}

} // namespace troupe::graph
