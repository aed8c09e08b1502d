#include "troupe/rhai/library/errors.hpp"

#include "troupe/rhai/library/number_text.hpp"
#include "troupe/rhai/library/text.hpp"
#include "troupe/vm/program.hpp"

#include <algorithm>
#include <array>
#include <vector>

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

/// Rhai shows a call with the three names that a string has in Rust.
std::string in_rhais_words(std::string_view signature) {
    std::string text{signature};
    constexpr std::string_view ours = "string";
    for (std::size_t at = text.find(' '); (at = text.find(ours, at)) != std::string::npos;) {
        text.replace(at, ours.size(), "&str | ImmutableString | String");
    }
    return text;
}

/// The name of a call, the path of an import, or the operator of an assignment.
std::string_view source_at(const vm::Fault::Place& place) {
    return place.function->source->text().substr(place.span.offset, place.span.length);
}

/// The fields that say what went wrong, as seen from the function that catches it at `place`.
class Cause {
public:
    using Field = std::pair<std::string_view, std::string>;

    Cause(const vm::Fault& fault, const vm::Fault::Place& place)
        : fault_(&fault), place_(&place), written_(source_at(place)),
          callee_(fault.trace.size() > 1 ? fault.trace[fault.trace.size() - 2].function : nullptr) {}

    [[nodiscard]] std::vector<Field> fields() const {
        if (written_ == "eval") return in_call("eval", "");
        if (callee_ != nullptr ? callee_->name.empty() : fault_->code == "Syntax" || fault_->code == "ImportCycle") {
            return {{"error", "ErrorInModule"}, {"module", std::string{between(written_, '"', '"')}}};
        }
        if (callee_ == nullptr) return own_fields();
        return in_call(calls_back() ? written_ : callee_->name,
                       callee_->source == place_->function->source ? "" : callee_->source->name());
    }

private:
    static std::vector<Field> in_call(std::string_view function, std::string source) {
        return {{"error", "ErrorInFunctionCall"}, {"function", std::string{function}}, {"source", std::move(source)}};
    }

    [[nodiscard]] auto natives() const { return place_->function->program->natives().named(written_); }

    /// Whether the call is of a built-in such as `map`, which takes the blame for its callback.
    [[nodiscard]] bool calls_back() const { return std::ranges::any_of(natives(), &vm::Native::calls_back); }

    [[nodiscard]] std::vector<Field> own_fields() const {
        const std::string_view message = fault_->message;
        const std::string_view subject = subject_of(message);
        if (fault_->code == "ConstantModified" && written_ != subject && !natives().empty()) {
            return {{"error", "ErrorNonPureMethodCallOnConstant"}, {"function", std::string{written_}}};
        }
        const ErrorKind kind = kind_of(fault_->code);
        std::vector<Field> fields{{"error", std::string{kind.name}}};
        if (fault_->code == "FunctionNotFound" && fault_->value.is(Type::String)) {
            fields.emplace_back(kind.subject, in_rhais_words(vm::text_of(fault_->value)));
        } else if (!kind.subject.empty()) {
            fields.emplace_back(kind.subject, subject);
        } else if (fault_->code == "TypeMismatch") {
            // "... must be [a] X, not Y"
            const std::string_view demand = message.substr(0, message.rfind(", not "));
            if (demand != message) fields.emplace_back("actual", message.substr(message.rfind(' ') + 1));
            if (demand.contains(" must be ")) fields.emplace_back("requested", demand.substr(demand.rfind(' ') + 1));
        }
        return fields;
    }

    const vm::Fault* fault_;
    const vm::Fault::Place* place_;
    std::string_view written_;
    const vm::Function* callee_;
};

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

    const std::vector<Cause::Field> fields = Cause{fault, place}.fields();
    for (const auto& [key, text] : fields) set_text(key, text);
    if (const ErrorKind kind = kind_of(fault.code); kind.has_bounds && kind.name == fields.front().second) {
        set_number("index", between(message, ' ', ' '));
        set_number("length", message.substr(message.rfind(' ') + 1));
    }
    return result;
}

} // namespace troupe::rhai::library
