#include "troupe/api/commands.hpp"
#include "troupe/api/declarations.hpp"
#include "troupe/base/float_text.hpp"

#include <cmath>
#include <format>
#include <iterator>
#include <utility>

namespace troupe::api {
namespace {

template <class Float>
void append_float(std::string& text, Float number) {
    text += std::isnan(number) ? "NaN" : FloatText{number}.view();
}

void append_value(std::string& text, const ScriptValue& value) {
    const auto out = std::back_inserter(text);
    std::string_view separator;
    switch (value.kind()) {
    case ScriptValue::Kind::Nil: text += "nil"; break;
    case ScriptValue::Kind::Bool: text += *value.as_bool() ? "true" : "false"; break;
    case ScriptValue::Kind::Int: text += std::to_string(*value.as_int()); break;
    case ScriptValue::Kind::Float: append_float(text, *value.as_float()); break;
    case ScriptValue::Kind::String: std::format_to(out, "\"{}\"", *value.as_string()); break;
    case ScriptValue::Kind::Entity: std::format_to(out, "Entity({})", value.as_entity()->id); break;
    case ScriptValue::Kind::Vec3:
        text += '(';
        for (const float part : {value.as_vec3()->x, value.as_vec3()->y, value.as_vec3()->z}) {
            text += std::exchange(separator, ", ");
            append_float(text, part);
        }
        text += ')';
        break;
    case ScriptValue::Kind::List:
        text += '[';
        for (const ScriptValue& item : *value.as_list()) {
            text += std::exchange(separator, ", ");
            append_value(text, item);
        }
        text += ']';
        break;
    case ScriptValue::Kind::Map:
        text += '{';
        for (const auto& [key, item] : *value.as_map()) {
            std::format_to(out, "{}{}: ", std::exchange(separator, ", "), key);
            append_value(text, item);
        }
        text += '}';
        break;
    }
}

template <LogLevel Level>
void log_at(EntityContext& self, const ScriptValue& value) {
    if (const std::optional<std::string_view> text = value.as_string()) return self.log(Level, *text);
    std::string text;
    append_value(text, value);
    self.charge(text.size() / bytes_per_operation);
    self.log(Level, text);
}

} // namespace

void declare_logging(ScriptApi& api) {
    api.section("Logging");
    api.function("print_log", {"text"}, "Logs text, or any other value, at `info`.", log_at<LogLevel::Info>);
    api.function("log_warn", {"text"}, "Logs text, or any other value, as a warning.", log_at<LogLevel::Warn>);
    api.function("log_error", {"text"}, "Logs text, or any other value, as an error. The script goes on.",
                 log_at<LogLevel::Error>);
}

} // namespace troupe::api
