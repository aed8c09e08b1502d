#include "troupe/rhai/library/errors.hpp"

#include "troupe/rhai/library/number_text.hpp"
#include "troupe/rhai/library/text.hpp"
#include "troupe/vm/program.hpp"

#include <algorithm>
#include <array>

namespace troupe::rhai::library {
namespace {

struct ErrorKind {
    std::string_view code;
    std::string_view name;
    /// The key for the name that the message is about.
    std::string_view subject;
    /// Whether the message is "index N is out of bounds for ... of length N".
    bool has_bounds = false;
};

constexpr auto error_kinds = std::to_array<ErrorKind>({
    {"Arithmetic", "ErrorArithmetic"},
    {"BitFieldBounds", "ErrorBitFieldBounds", {}, true},
    {"ConstantModified", "ErrorAssignmentToConstant", "variable"},
    {"DivisionByZero", "ErrorArithmetic"},
    {"FunctionNotFound", "ErrorFunctionNotFound", "function"},
    {"IndexOutOfBounds", "ErrorArrayBounds", {}, true},
    {"IndexingType", "ErrorIndexingType", "type"},
    {"InvalidJson", "ErrorParsing"},
    {"ModuleNotFound", "ErrorModuleNotFound", "module"},
    {"NotIterable", "ErrorFor"},
    {"Overflow", "ErrorArithmetic"},
    {"PropertyNotFound", "ErrorDotExpr", "property"},
    {"StringBounds", "ErrorStringBounds", {}, true},
    {"Syntax", "ErrorParsing"},
    {"TypeMismatch", "ErrorMismatchDataType"},
    {"UnboundThis", "ErrorUnboundThis"},
    {"VariableNotFound", "ErrorVariableNotFound", "variable"},
});

ErrorKind kind_of(std::string_view code) {
    const auto found = std::ranges::find(error_kinds, code, &ErrorKind::code);
    return found != error_kinds.end() ? *found : ErrorKind{code, "ErrorRuntime"};
}

/// The part of `text` from the first `open` to the next `close`.
std::string_view between(std::string_view text, char open, char close) {
    const std::size_t start = text.find(open);
    if (start == std::string_view::npos) return {};
    text.remove_prefix(start + 1);
    return text.substr(0, text.find(close));
}

/// The first name in backquotes; but of "parameter `x` of `f`", the function's.
std::string_view subject_of(std::string_view message) {
    if (message.starts_with("parameter `")) message.remove_prefix(message.find("` of `") + 1);
    return between(message, '`', '`');
}

} // namespace

Value error_map(Machine& machine, const vm::Fault& fault) {
    Value result = Map::make(machine.heap());
    auto& map = machine.edit<Map>(result);
    const auto set = [&](std::string_view key, Value value) {
        map.at(new_string(machine, key).as<String>()) = std::move(value);
    };
    const auto set_text = [&](std::string_view key, std::string_view text) { set(key, new_string(machine, text)); };
    const auto set_number = [&](std::string_view key, std::string_view digits) {
        if (const std::optional<std::int64_t> number = parse_int(digits, 10)) set(key, Value::integer(*number));
    };

    const std::string_view message = fault.message;
    set_text("message", message);
    const vm::Fault::Place place = fault.trace.empty() ? machine.place() : fault.trace.back();
    const Position position = place.function->source->position_of(place.span.offset);
    set("line", Value::integer(position.line));
    set("position", Value::integer(position.column));

    if (fault.trace.size() > 1) {
        const vm::Function& callee = *fault.trace[fault.trace.size() - 2].function;
        set_text("error", "ErrorInFunctionCall");
        set_text("function", callee.name);
        set_text("source", callee.source == place.function->source ? "" : callee.source->name());
        return result;
    }
    const ErrorKind kind = kind_of(fault.code);
    set_text("error", kind.name);
    if (!kind.subject.empty()) set_text(kind.subject, subject_of(message));
    if (kind.has_bounds) {
        set_number("index", between(message, ' ', ' '));
        set_number("length", message.substr(message.rfind(' ') + 1));
    }
    return result;
}

} // namespace troupe::rhai::library
