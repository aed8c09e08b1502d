#include "troupe/rhai/library/access.hpp"
#include "troupe/rhai/library/errors.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/rhai/library/operators.hpp"
#include "troupe/rhai/library/ranges.hpp"

namespace troupe::rhai {
namespace library {
namespace {

/// How much of an uncaught value its message shows.
constexpr std::size_t thrown_bytes = 1000;

/// What a caught error said, and where, if `value` is the map of one.
std::optional<std::string> rethrown_error(const Value& value) {
    if (!value.is(Type::Map)) return std::nullopt;
    const auto& map = value.as<Map>();
    const Value* message = map.find("message");
    const Value* line = map.find("line");
    if (message == nullptr || line == nullptr || map.find("error") == nullptr || map.find("position") == nullptr) {
        return std::nullopt;
    }
    return display_text(*message, thrown_bytes) + " (caught on line " + display_text(*line, thrown_bytes) +
           ", and thrown again)";
}

class Rhai final : public vm::Language {
public:
    [[nodiscard]] std::string_view type_name(const Value& value) const override {
        if (value.is(Type::Foreign)) return value.as<vm::Foreign>().data->type_name();
        if (value.is(Type::Range) && value.as<vm::Range>().inclusive) return "range=";
        return type_name(value.type());
    }

    [[nodiscard]] std::string_view type_name(Type type) const override {
        switch (type) {
        case Type::Unit: return "()";
        case Type::Bool: return "bool";
        case Type::Int: return "i64";
        case Type::Float: return "f64";
        case Type::Char: return "char";
        case Type::Vec3: return "Vec3";
        case Type::Entity: return "Entity";
        case Type::Timestamp: return "timestamp";
        case Type::String: return "string";
        case Type::Array: return "array";
        case Type::Map: return "map";
        case Type::Blob: return "blob";
        case Type::Fn: return "Fn";
        case Type::Range: return "range";
        case Type::Cell:
        case Type::Foreign:
        case Type::Shape: break;
        }
        return "object";
    }

    [[nodiscard]] Value binary(Machine& machine, vm::BinaryOp op, Value left, const Value& right) const override {
        return apply_binary(machine, op, std::move(left), right);
    }
    void update(Machine& machine, vm::BinaryOp op, Value& target, const Value& right) const override {
        apply_update(machine, op, target, right);
    }

    [[nodiscard]] Value get_field(Machine& machine, const Value& base, const String& name) const override {
        return get_property(machine, base, name);
    }
    [[nodiscard]] const vm::Native* getter(Type type, std::string_view name) const override {
        return library_getter(type, name);
    }
    bool set_field(Machine& machine, Value& base, const String& name, Value value) const override {
        return set_property(machine, base, name, std::move(value));
    }
    [[nodiscard]] Value get_index(Machine& machine, const Value& base, const Value& index) const override {
        return get_item(machine, base, index);
    }
    void set_index(Machine& machine, Value& base, const Value& index, Value value) const override {
        set_item(machine, base, index, std::move(value));
    }

    bool next(Machine& /*machine*/, const Value& iterable, Value& cursor, Value& item) const override {
        return next_item(iterable, cursor, item);
    }
    void append_text(Machine& machine, Value& string, const Value& value) const override {
        append_displayed(machine, string, value);
    }

    [[nodiscard]] Value caught(Machine& machine, const vm::Fault& fault) const override {
        return error_map(machine, fault);
    }
    [[nodiscard]] std::string describe_thrown(const Value& value) const override {
        if (value.is(Type::String) && !vm::text_of(value).empty()) return display_text(value, thrown_bytes);
        if (std::optional<std::string> error = rethrown_error(value)) return std::move(*error);
        return "the script threw " + debug_text(value, thrown_bytes);
    }
};

} // namespace
} // namespace library

const vm::Language& language() {
    static const library::Rhai rhai;
    return rhai;
}

} // namespace troupe::rhai
