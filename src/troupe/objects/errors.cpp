#include "troupe/objects/errors.hpp"

#include "troupe/base/text.hpp"
#include "troupe/base/text_faults.hpp"
#include "troupe/objects/clean_message.hpp"
#include "troupe/objects/library.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <format>
#include <ranges>

namespace troupe::objects {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t most_notes = 8;
constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$#";

/// What a thrown value says of itself.
struct ErrorFacts {
    std::string name;
    std::string message;
    std::string stack;
    /// Of an error that the engine or the glue made.
    std::string phase;
    std::string code;
    std::string hint;

    /// May run a script's getters, and so throw `js::Thrown`.
    void read(const js::Value& thrown);
};

struct Frame {
    /// Empty for the place of a syntax error or an import.
    std::string_view function;
    const Modules::Module* module = nullptr;
    Position position;
};

bool take_number(std::string_view& text, std::uint32_t& number) {
    const std::size_t colon = text.rfind(':');
    if (colon == npos) return false;
    const bool is_number = std::from_chars(text.begin() + colon + 1, text.end(), number).ec == std::errc{};
    text = text.substr(0, colon);
    return is_number;
}

/// A line reads `    at function (name:line:column)`, or `    at name:line:column`.
std::vector<Frame> frames_of(std::string_view stack, const Modules& modules) {
    constexpr std::string_view lead = "    at ";
    std::vector<Frame> frames;
    for (const auto part : std::views::split(stack, '\n')) {
        std::string_view line{part};
        Frame frame;
        if (!line.starts_with(lead)) continue;
        line.remove_prefix(lead.size());
        if (const std::size_t open = line.find(" ("); open != npos && line.ends_with(')')) {
            frame.function = line.substr(0, open);
            line.remove_prefix(open + 2);
        }
        if (!take_number(line, frame.position.column) || !take_number(line, frame.position.line)) continue;
        frame.module = modules.find(line);
        if (frame.module != nullptr) frames.push_back(frame);
    }
    return frames;
}

bool is_of_project(const Frame& frame) {
    return frame.module->source.has_value();
}

std::size_t offset_of(std::string_view text, Position position) {
    std::size_t at = 0;
    for (std::uint32_t line = 1; line < position.line && text.find('\n', at) != npos; ++line) {
        at = text.find('\n', at) + 1;
    }
    for (std::uint32_t column = 1; column < position.column && at < text.size() && text[at] != '\n'; ++column) {
        decode_utf8(text, at);
    }
    return at;
}

void place_at(Diagnostic& problem, const SourceFile& source, std::size_t offset) {
    const std::size_t end = std::min(source.text().find_first_not_of(name_letters, offset), source.text().size());
    const Span span{static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(end - offset)};
    problem = source.error(span, problem.phase, problem.code, problem.message, problem.hint);
}

/// QuickJS keeps no place for the jump back of a loop, and gives that of whatever came before the loop.
std::size_t at_following_loop(std::string_view text, std::size_t offset) {
    const auto is_loop = [&](std::size_t at) {
        const std::string_view word = text.substr(at, text.find_first_not_of(name_letters, at) - at);
        return word == "while" || word == "for" || word == "do";
    };
    const std::size_t line_start = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
    std::size_t next = text.find_first_not_of(" \t", line_start);
    if (next == npos || is_loop(next)) return offset;
    while ((next = text.find_first_not_of(" \t\n", text.find('\n', next))) != npos) {
        if (is_loop(next)) return next;
        // A line with a call or a property would have had a place of its own.
        const std::string_view line = text.substr(next, text.find('\n', next) - next);
        if (!line.starts_with("//") && (line.starts_with('}') || line.find_first_of("(.") != npos)) break;
    }
    return offset;
}

/// QuickJS does not say what was called, but its place is the opening bracket.
void name_callee(Diagnostic& problem, const Frame& frame) {
    const std::string_view text = frame.module->source->text();
    const std::size_t bracket = offset_of(text, frame.position);
    if (bracket == 0 || !text.substr(bracket).starts_with('(')) return;
    const std::size_t start = text.find_last_not_of(std::string{name_letters} + '.', bracket - 1) + 1;
    if (start == bracket) return;
    const std::string_view what = problem.message.ends_with("function") ? "function" : "constructor";
    problem.message = std::format("`{}` is not a {}", text.substr(start, bracket - start), what);
}

/// An error in linking has no place: "Could not find export 'Name' in module 'name'".
void explain_missing_export(Diagnostic& problem, const Modules& modules) {
    std::vector<std::string> parts;
    for (const auto part : std::views::split(problem.message, '\'')) parts.emplace_back(std::string_view{part});
    if (parts.size() < 4) return;
    problem.phase = Phase::Compile;
    problem.code = "ExportNotFound";
    for (const Modules::Module& module : std::views::reverse(modules.all())) {
        if (!module.source) continue;
        const std::string_view text = module.source->text();
        for (const Modules::Import& import : module.imports) {
            if (!import.name.starts_with(parts[3])) continue;
            const std::size_t specifier = span_of_specifier(*module.source, import.specifier).offset;
            const std::size_t name = parts[1] == "default" ? specifier : text.rfind(parts[1], specifier);
            if (name == npos) continue;
            problem.message = std::format("`{}` has no export named `{}`", import.specifier, parts[1]);
            return place_at(problem, *module.source, name);
        }
    }
}

std::string hint_for_undefined(std::string_view message) {
    using Advice = std::pair<std::string_view, std::string_view>;
    constexpr std::string_view no_page =
        "a script object runs in no web page; for a drawn texture, fill a `DataTexture`";
    constexpr std::string_view no_network = "there is no network; `THREE.FileLoader` reads the project's files";
    constexpr std::string_view no_node = "a script object is an ES module, and has none of Node.js";
    constexpr std::array advice{Advice{"THREE", R"(start the file with `import * as THREE from "three";`)"},
                                Advice{"document", no_page},
                                Advice{"window", no_page},
                                Advice{"self", no_page},
                                Advice{"navigator", no_page},
                                Advice{"Image", no_page},
                                Advice{"OffscreenCanvas", no_page},
                                Advice{"DOMParser", no_page},
                                Advice{"requestAnimationFrame", "give the class an `update(deltaTime)` method"},
                                Advice{"fetch", no_network},
                                Advice{"XMLHttpRequest", no_network},
                                Advice{"WebSocket", no_network},
                                Advice{"require", no_node},
                                Advice{"module", no_node},
                                Advice{"exports", no_node},
                                Advice{"process", no_node}};
    for (const auto& [name, hint] : advice) {
        if (message == std::format("'{}' is not defined", name)) return std::string{hint};
    }
    return {};
}

bool is_code(std::string_view text) {
    constexpr std::size_t longest = 64;
    return !text.empty() && text.size() <= longest && text.find_first_not_of(name_letters) == npos;
}

void ErrorFacts::read(const js::Value& thrown) {
    const auto text_at = [&](const char* key) {
        const js::Value value = thrown[key];
        return value.is_string() ? value.to_string() : std::string{};
    };
    stack = text_at("stack");
    name = text_at("name");
    message = text_at("message");
    phase = text_at("phase");
    if (!phase.empty()) {
        code = text_at("code");
        hint = text_at("hint");
    }
    if (!message.empty()) return;
    const bool is_data = thrown.is_object() && stack.empty();
    JSContext* context = thrown.context();
    message = is_data
                  ? js::Value{context, JS_JSONStringify(context, thrown.raw(), JS_UNDEFINED, JS_UNDEFINED)}.to_string()
                  : thrown.to_string();
}

/// False if the stack names no file of the project.
bool place_by_stack(Diagnostic& problem, std::string_view stack, const Modules& modules) {
    const std::vector<Frame> frames = frames_of(stack, modules);
    const auto own = std::ranges::find_if(frames, is_of_project);
    if (own == frames.end()) return false;
    const SourceFile& source = *own->module->source;
    const std::size_t offset = offset_of(source.text(), own->position);
    place_at(problem, source, problem.code == "OperationLimit" ? at_following_loop(source.text(), offset) : offset);
    if (problem.code == "Syntax") problem = blame_lookalike(std::move(problem), source, offset);

    for (const Frame& frame : frames) {
        const std::string_view path = frame.module->path;
        if (frame.function.empty() || path.starts_with("/troupe/")) continue;
        std::string note = std::format("in `{}` at {}:{}:{}", frame.function, path.substr(is_in_library(path) ? 1 : 0),
                                       frame.position.line, frame.position.column);
        if (problem.notes.empty() || problem.notes.back() != note) problem.notes.push_back(std::move(note));
        if (problem.notes.size() == most_notes) break;
    }
    if (problem.notes.size() == 1) problem.notes.clear();
    return true;
}

Diagnostic diagnose(const ErrorFacts& facts, const Modules& modules) {
    Diagnostic problem{.phase = Phase::Runtime, .code = "Thrown", .message = facts.message, .hint = facts.hint};
    if (is_code(facts.code)) {
        problem.code = facts.code;
    } else if (is_code(facts.name) && facts.name != "Error") {
        problem.code = facts.name;
    }
    for (const Phase phase : {Phase::Compile, Phase::Load}) {
        if (facts.phase == name_of(phase)) problem.phase = phase;
    }

    const std::vector<Frame> frames = frames_of(facts.stack, modules);
    const Frame* top = !frames.empty() && frames.front().module->source ? &frames.front() : nullptr;
    if (facts.name == "SyntaxError" && facts.message.starts_with("Could not find export '")) {
        explain_missing_export(problem, modules);
        if (!problem.file.empty()) return problem;
    } else if (facts.name == "SyntaxError" && top != nullptr && top->function.empty()) {
        problem.phase = Phase::Compile;
        problem.code = "Syntax";
    } else if (facts.name == "InternalError" && facts.message == "stack overflow") {
        problem.code = "CallDepthLimit";
        problem.message = "the depth of calls passed the limit of JavaScript's stack";
    } else if (facts.name == "InternalError" && facts.message == "string too long") {
        // Joined strings share their parts, so the meter sees no large block.
        problem.code = "ValueSizeLimit";
    } else if (facts.name == "InternalError" && facts.message == "interrupted") {
        // QuickJS throws a module's error again for each later import.
        problem.code = "OperationLimit";
        problem.message = "an imported module passed a limit when it was first run";
    } else if (facts.name == "ReferenceError") {
        problem.hint = hint_for_undefined(facts.message);
    } else if (top != nullptr && (facts.message == "not a function" || facts.message == "not a constructor")) {
        name_callee(problem, *top);
    }
    place_by_stack(problem, facts.stack, modules);
    return problem;
}

} // namespace

Diagnostic explain(const js::Fault& fault, js::Engine& engine, const Modules& modules) {
    const auto facts_of = [&](const js::Value& thrown) {
        ErrorFacts facts;
        if (engine.run([&] { facts.read(thrown); })) facts.message = "a value was thrown that cannot be shown";
        return facts;
    };
    if (fault.breach == js::Meter::Breach::None) return diagnose(facts_of(fault.thrown), modules);
    Diagnostic problem{.phase = Phase::Runtime,
                       .code = js::Meter::code_of(fault.breach),
                       .message = engine.meter().message_of(fault.breach)};
    if (!place_by_stack(problem, facts_of(fault.thrown).stack, modules)) {
        place_by_stack(problem, facts_of(fault.witness).stack, modules);
    }
    return problem;
}

CallPlace innermost_call(std::string_view stack, const Modules& modules) {
    const std::vector<Frame> frames = frames_of(stack, modules);
    const auto own = std::ranges::find_if(frames, is_of_project);
    return own != frames.end() ? CallPlace{own->module->path, own->position.line} : CallPlace{};
}

void place_at_word(Diagnostic& problem, const Modules& modules, const std::string& path, std::string_view word) {
    problem.file = path;
    const auto all = std::views::reverse(modules.all());
    const auto module = std::ranges::find(all, path, &Modules::Module::path);
    if (word.empty() || module == all.end() || !module->source) return;
    const std::string_view text = module->source->text();
    for (std::size_t at = text.find(word); at != npos; at = text.find(word, at + 1)) {
        const std::size_t before = at == 0 ? npos : text.find_last_not_of(' ', at - 1);
        const bool starts_word = at == 0 || std::string_view{" \t\n{};"}.contains(text[at - 1]);
        const bool follows_comment = before != npos && (text[before] == '/' || text[before] == '*');
        const bool ends_word = text.find_first_not_of(name_letters, at) == at + word.size();
        if (starts_word && ends_word && !follows_comment) return place_at(problem, *module->source, at);
    }
}

void clean(Diagnostic& problem, const std::filesystem::path& root) {
    problem.message = clean_message(problem.message, root);
    problem.hint = clean_message(problem.hint, root);
    for (std::string& note : problem.notes) note = clean_message(note, root);
}

} // namespace troupe::objects
