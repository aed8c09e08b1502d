#include "scenarios/transcript.hpp"

#include "scenarios/scenario.hpp"
#include "troupe/script/script_api.hpp"
#include "troupe/world/scene.hpp"

#include <format>
#include <utility>
#include <variant>

namespace troupe::testing {
namespace {

constexpr std::string_view entity_opening = "Entity(";

std::string float_text(auto number) {
    const std::string digits = std::format("{}", number);
    return digits.find_first_not_of("-0123456789") == std::string::npos ? digits + ".0" : digits;
}

std::string shown(const ScriptValue& value) {
    switch (value.kind()) {
    case ScriptValue::Kind::Nil: return "nil";
    case ScriptValue::Kind::Bool: return *value.as_bool() ? "true" : "false";
    case ScriptValue::Kind::Int: return std::to_string(*value.as_int());
    case ScriptValue::Kind::Float: return float_text(*value.as_float());
    case ScriptValue::Kind::String: return std::format("\"{}\"", *value.as_string());
    case ScriptValue::Kind::Entity: return std::format("{}{})", entity_opening, value.as_entity()->id);
    case ScriptValue::Kind::Vec3: {
        const Vec3 vector = *value.as_vec3();
        return std::format("({}, {}, {})", float_text(vector.x), float_text(vector.y), float_text(vector.z));
    }
    default: break;
    }
    std::string parts;
    // An empty map goes this way too, since Lua cannot tell the two apart.
    if (const ScriptValue::List* items = value.as_list()) {
        for (const ScriptValue& item : *items) parts += (parts.empty() ? "" : ", ") + shown(item);
        return '[' + parts + ']';
    }
    for (const auto& [key, item] : *value.as_map()) {
        parts += std::format("{}{}: {}", parts.empty() ? "" : ", ", key, shown(item));
    }
    return '{' + parts + '}';
}

template <std::size_t>
using ShownArgument = const ScriptValue&;

template <std::size_t... Index>
void declare_show_of(ScriptApi& api, std::index_sequence<Index...> /*arity*/) {
    api.function("show", {((void)Index, "value")...}, "", [](EntityContext& self, ShownArgument<Index>... values) {
        std::string line;
        for (const ScriptValue* value : {&values...}) {
            line += value->as_string() ? std::string{*value->as_string()} : shown(*value);
            line += ' ';
        }
        line.pop_back();
        self.log(LogLevel::Info, line);
    });
    if constexpr (sizeof...(Index) > 1) declare_show_of(api, std::make_index_sequence<sizeof...(Index) - 1>{});
}

std::string with_entity_names(std::string text, const Scene& scene) {
    for (std::size_t at = text.find(entity_opening); at != std::string::npos; at = text.find(entity_opening, at)) {
        const Entity entity{std::stoull(text.substr(at + entity_opening.size()))};
        const std::string_view name = scene.is_alive(entity) ? scene.name_of(entity) : "dead";
        text.replace(at, text.find(')', at) + 1 - at, std::format("<{}>", name));
    }
    return text;
}

} // namespace

void declare_show(ScriptApi& api) {
    declare_show_of(api, std::make_index_sequence<8>{});
}

void Transcript::listen_to(App& app, const std::vector<std::string>& actions) {
    app_ = &app;
    app.log().on_line([this](const LogLine& line) {
        // The engine's own notes are left out, and so is the line that repeats an error.
        if (line.level == LogLevel::Debug && line.entity.empty()) return;
        if (line.level == LogLevel::Warn && line.message.starts_with("script paused: ")) return;
        add(line.entity, line.level == LogLevel::Info ? "" : name_of(line.level), line.message);
    });
    app.log().on_problem([this](const Diagnostic& problem, std::string_view entity, std::uint64_t count) {
        const std::string label =
            std::format("{} {}:{} {}{}", problem.severity == Severity::Error ? "fails" : "warns", problem.file,
                        problem.line, problem.code, count > 1 ? std::format(" x{}", count) : "");
        std::string text = problem.hint.empty() ? problem.message : problem.message + "; " + problem.hint;
        for (const std::string& note : problem.notes) text += "; " + note;
        add(entity, label, text);
    });
    for (const std::string& name : actions) {
        app.observe(name, [this](Scene& scene, const ScriptAction& action) {
            ScriptValue::Map arguments;
            for (const auto& [key, value] : action.args) {
                arguments.emplace(key, std::visit([](const auto& held) { return ScriptValue{held}; }, value));
            }
            add(scene.name_of(action.sender), "action",
                std::format("{} {} {}", action.name, shown(action.target), shown(std::move(arguments))));
        });
    }
}

std::vector<std::string> Transcript::take() {
    return std::exchange(lines_, {});
}

void Transcript::add(std::string_view entity, std::string_view label, std::string_view text) {
    std::string line = std::to_string(app_->time().frame);
    for (const std::string_view part : {entity, label}) {
        if (!part.empty()) line += std::format(" {}", part);
    }
    line += ": " + with_entity_names(std::string{text}, app_->scene());
    lines_.push_back(replaced(replaced(line, ".rhai", ".ext"), ".lua", ".ext"));
}

} // namespace troupe::testing
