#include "troupe/script/check/subjects.hpp"

#include "troupe/assets/component_checks.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/assets/prefab_folder.hpp"
#include "troupe/assets/references.hpp"
#include "troupe/base/text.hpp"
#include "troupe/reflect/object.hpp"
#include "troupe/ron/parse.hpp"
#include "troupe/script/check/field_paths.hpp"
#include "troupe/script/ron_values.hpp"
#include "troupe/script/script_function.hpp"
#include "troupe/world/declared.hpp"
#include "troupe/world/input.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>

namespace troupe::script {
namespace {

/// Tests the literals of one call, in order, so that a value is tested against the component or field before it.
struct LiteralTester {
    App& app;
    const SourceFile& file;
    const ScriptFunction& function;
    ScriptLinks::Names& scenes;

    Diagnostics faults;
    const WrittenArgument* argument = nullptr;
    std::string_view text;
    /// What the last `component` or `field` named, if that is known.
    const TypeInfo* named = nullptr;

    /// A function that only reads gives nothing for a name that is missing, and a script may count on that.
    void refuse(std::string code, std::string message, std::string hint, std::optional<Span> span = {}) {
        const bool is_probe = function.is_read_only && !hint.starts_with("did you mean") && code != "BadPath";
        faults.push_back(file.error(span.value_or(argument->span), Phase::Compile, std::move(code), std::move(message),
                                    std::move(hint)));
        if (is_probe) faults.back().severity = Severity::Warning;
    }
    void refuse(const Diagnostic& problem) { refuse(problem.code, problem.message, problem.hint); }
    void refuse(const ReadProblem& problem) {
        refuse(problem.kind == ReadProblem::Kind::UnknownField ? "UnknownField" : "BadValue", problem.message,
               problem.hint);
    }

    const TypeInfo* find_component(std::string_view name) {
        const TypeInfo* type = app.types().find_ignoring_case(name);
        if (type == nullptr) refuse(detail::unknown_component(app.types(), name.substr(0, 200)));
        return type;
    }

    void component() { named = find_component(text); }

    void field() {
        const std::size_t dot = text.find('.');
        if (dot == std::string_view::npos || dot + 1 == text.size()) {
            return refuse("BadPath", std::format("the path `{:.200}` names no field", text), "write `Component.field`");
        }
        const TypeInfo* owner = find_component(text.substr(0, dot));
        if (owner == nullptr) return;
        const auto reached = type_of_field(*owner, text.substr(dot + 1), !function.is_read_only);
        named = reached.value_or(nullptr);
        if (reached) return;
        refuse(reached.error());
        // No module could supply a field that a known component lacks.
        faults.back().severity = Severity::Error;
    }

    void field_value() {
        if (named == nullptr) return;
        const ron::Value value = ron_of_value(*argument->literal, named);
        const ReadProblems problems = named->read(Object{*named}.data(), value);
        if (!problems.empty()) return refuse(problems.front());
        for_each_reference(*named, value, [&](const ron::Value& reference, AssetKind /*kind*/) {
            if (const std::optional<Diagnostic> fault = fault_of_reference(reference)) refuse(*fault);
        });
    }

    void component_ron() {
        const SourceFile source{file.name(), std::string{text}};
        for (const Diagnostic& problem : faults_of_ron(source)) {
            refuse(problem.code, problem.message, problem.hint, place_in_literal(problem));
            faults.back().severity = problem.severity;
        }
    }

    [[nodiscard]] Diagnostics faults_of_ron(const SourceFile& source) const {
        const std::expected<ron::Value, Diagnostic> value = ron::parse(source, app.limits());
        if (!value) return {value.error()};
        if (named == nullptr) return {};
        Diagnostics found = check_component(app, *named, source, *value);
        for (const ReadProblem& problem : named->read(Object{*named}.data(), *value)) {
            found.push_back(problem.locate(source));
        }
        constexpr std::size_t most_shown = 20;
        for_each_reference(*named, *value, [&](const ron::Value& reference, AssetKind /*kind*/) {
            if (found.size() >= most_shown) return;
            if (const std::optional<Diagnostic> fault = fault_of_reference(reference)) {
                found.push_back(
                    source.error(reference.span(), Phase::Compile, fault->code, fault->message, fault->hint));
            }
        });
        found.resize(std::min(found.size(), most_shown));
        return found;
    }

    [[nodiscard]] std::optional<Diagnostic> fault_of_reference(const ron::Value& reference) const {
        const std::string path = referenced_path(database_of(app), reference);
        return path.empty() ? std::nullopt : fault_of_file(path);
    }

    /// With no project, a script that is run alone has its own folder for a root.
    [[nodiscard]] std::optional<Diagnostic> fault_of_file(std::string_view path) const {
        const AssetDatabase& database = database_of(app);
        const std::string beside = (std::filesystem::path{file.name()}.parent_path() / path).string();
        if (!has_project_file(database.root()) && database.find(beside)) return std::nullopt;
        return fault_of_path(database, path);
    }

    /// Where a problem in the literal's text lies in the script. Nothing if escapes have changed that text.
    [[nodiscard]] std::optional<Span> place_in_literal(const Diagnostic& problem) const {
        const std::size_t start = file.text().substr(argument->span.offset, argument->span.length).find(text);
        if (start == std::string_view::npos || problem.line == 0) return std::nullopt;
        std::size_t offset = 0;
        for (std::uint32_t line = 1; line < problem.line; ++line) offset = text.find('\n', offset) + 1;
        for (std::uint32_t column = 1; column < problem.column && offset < text.size(); ++column) {
            decode_utf8(text, offset);
        }
        return Span{static_cast<std::uint32_t>(argument->span.offset + start + offset), problem.caret_length};
    }

    void asset() {
        if (const std::optional<Diagnostic> fault = fault_of_file(text)) refuse(*fault);
    }

    void scene() {
        if (const std::optional<AssetRecord> record = database_of(app).find(text)) scenes.insert(record->path);
        asset();
    }

    void prefab() {
        if (app.prefabs().find(text) != nullptr) return;
        std::vector<std::string_view> names;
        for (const Prefab* known : app.prefabs().list()) names.emplace_back(known->name);
        refuse("UnknownPrefab", std::format("no prefab named `{:.200}`", text), did_you_mean(text, names));
    }

    [[nodiscard]] std::string nearest_key_of(const auto& map) const {
        return did_you_mean(text, std::vector<std::string_view>{std::from_range, std::views::keys(map)});
    }

    void refuse_input(std::string_view what, std::string hint) {
        refuse("UnknownInput", std::format("no {} named `{:.200}`", what, text), std::move(hint));
    }

    void key() {
        if (!InputButton::named(InputButton::Device::Keyboard, text)) refuse_input("key", InputButton::suggest(text));
    }

    void button() {
        const auto* input = app.resource<Input>();
        if (InputButton::named(text) || input == nullptr || input->map.buttons.contains(text)) return;
        const std::string hint = nearest_key_of(input->map.buttons);
        refuse_input("key or button", hint.empty() ? InputButton::suggest(text) : hint);
    }

    void gamepad_button() {
        constexpr auto gamepad = InputButton::Device::Gamepad;
        if (InputButton::named(gamepad, text)) return;
        std::vector<std::string_view> names;
        for (const InputButton known : InputButton::all_of(gamepad)) names.push_back(known.short_name());
        refuse_input("gamepad button", did_you_mean(text, names));
    }

    void gamepad_axis() {
        if (!gamepad_axis_named(text)) refuse_input("gamepad axis", suggest_gamepad_axis(text));
    }

    template <class Bindings>
    void in_input_map(std::string_view what, Bindings InputMap::* part) {
        const auto* input = app.resource<Input>();
        if (input == nullptr || (input->map.*part).contains(text)) return;
        const std::string hint = nearest_key_of(input->map.*part);
        refuse_input(what, hint.empty() ? "project.ron can add one" : hint);
    }

    void input_button() { in_input_map("button of the input map", &InputMap::buttons); }
    void input_axis() { in_input_map("axis of the input map", &InputMap::axes); }

    void choice(const ScriptParameter& parameter) {
        std::vector<std::string_view> names;
        for (const auto name : std::views::split(parameter.subject, '|')) names.emplace_back(name);
        if (std::ranges::contains(names, ascii_lower(text), ascii_lower)) return;
        const std::string hint = did_you_mean(text, names);
        refuse("BadValue", std::format("`{:.200}` is no `{}` of `{}`", text, parameter.name, function.name),
               hint.empty() ? std::format("the choices are {:n}", names) : hint);
    }
};

struct Subject {
    std::string_view name;
    void (LiteralTester::*test)();
};

constexpr std::array subjects{
    Subject{"component", &LiteralTester::component},
    Subject{"field", &LiteralTester::field},
    Subject{"field_value", &LiteralTester::field_value},
    Subject{"component_ron", &LiteralTester::component_ron},
    Subject{"asset", &LiteralTester::asset},
    Subject{"scene", &LiteralTester::scene},
    Subject{"prefab", &LiteralTester::prefab},
    Subject{"key", &LiteralTester::key},
    Subject{"button", &LiteralTester::button},
    Subject{"gamepad_button", &LiteralTester::gamepad_button},
    Subject{"gamepad_axis", &LiteralTester::gamepad_axis},
    Subject{"input_button", &LiteralTester::input_button},
    Subject{"input_axis", &LiteralTester::input_axis},
};

} // namespace

bool is_subject(std::string_view text) {
    return text.contains('|') || std::ranges::contains(subjects, text, &Subject::name);
}

Diagnostics test_subjects(App& app, const SourceFile& file, const ScriptFunction& function,
                          std::span<const WrittenArgument> arguments, ScriptLinks::Names& scenes) {
    LiteralTester tester{app, file, function, scenes};
    for (const auto& [parameter, argument] : std::views::zip(function.parameters, arguments)) {
        if (parameter.subject.empty() || !argument.literal) continue;
        tester.argument = &argument;
        tester.text = argument.literal->as_string().value_or("");
        // An empty string is how a script says "none yet".
        if (tester.text.empty() && parameter.subject != "field_value") continue;
        const std::span known{subjects};
        const auto subject = std::ranges::find(known, parameter.subject, &Subject::name);
        subject != known.end() ? (tester.*subject->test)() : tester.choice(parameter);
    }
    return std::move(tester.faults);
}

} // namespace troupe::script
