#include "troupe/graph/run/vm_values.hpp"

#include "troupe/vm/string.hpp"

#include <utility>

namespace troupe::graph {

vm::Value to_vm(vm::Heap& heap, const Value& value) {
    switch (type_of(value)) {
    case DataType::Bool: return vm::Value::boolean(std::get<bool>(value));
    case DataType::Int: return vm::Value::integer(std::get<std::int64_t>(value));
    case DataType::Float: return vm::Value::number(std::get<double>(value));
    case DataType::String: return vm::make_string(heap, std::get<std::string>(value));
    case DataType::Vec3: return vm::Value::vec3(std::get<Vec3>(value));
    case DataType::Entity: return vm::Value::entity(std::get<Entity>(value));
    default: return {};
    }
}

Value from_vm(const vm::Value& value) {
    switch (value.type()) {
    case vm::Type::Bool: return value.as_bool();
    case vm::Type::Int: return value.as_int();
    case vm::Type::Float: return value.as_float();
    case vm::Type::String: return std::string{vm::text_of(value)};
    case vm::Type::Vec3: return value.as_vec3();
    case vm::Type::Entity: return value.as_entity();
    default: return {};
    }
}

void fail(RuntimeError error) {
    vm::fail(std::string{name_of(error.kind)}, std::move(error.message), std::move(error.hint));
}

RuntimeError error_of(const vm::Fault& fault) {
    using Kind = RuntimeError::Kind;
    RuntimeError error{.kind = fault.kind == vm::Fault::Kind::Limit ? Kind::ResourceLimitExceeded : Kind::ApiError,
                       .message = fault.message,
                       .hint = fault.hint};
    for (const Kind kind : {Kind::ExecutionLimitExceeded, Kind::VariableLimitExceeded, Kind::ResourceLimitExceeded,
                            Kind::DivisionByZero, Kind::TypeError, Kind::StackOverflow}) {
        if (fault.code == name_of(kind)) error.kind = kind;
    }
    return error;
}

} // namespace troupe::graph
