#include "troupe/script/script_error.hpp"

#include "troupe/base/problem_text.hpp"

#include <format>

namespace troupe {
namespace {

std::string one_line(const Diagnostic& diagnostic) {
    std::string text = diagnostic.file;
    if (diagnostic.line != 0) text += std::format(":{}:{}", diagnostic.line, diagnostic.column);
    if (!diagnostic.node.empty()) text += std::format("{}node `{}`", text.empty() ? "" : ", ", diagnostic.node);
    if (!text.empty()) text += ": ";
    return text + message_with_hint(diagnostic);
}

Diagnostic folded(Diagnostics causes) {
    Diagnostic first = std::move(causes.at(0));
    for (std::size_t index = 1; index < causes.size(); ++index) {
        first.notes.push_back("also " + one_line(causes[index]));
    }
    return first;
}

} // namespace

ScriptError::ScriptError(std::string script_name, Diagnostic cause)
    : kind(cause.phase == Phase::Runtime ? Kind::Runtime : Kind::Compile), script(std::move(script_name)),
      diagnostic(std::move(cause)) {
    if (diagnostic.file.empty()) diagnostic.file = script;
}

ScriptError::ScriptError(std::string script_name, Diagnostics causes)
    : ScriptError(std::move(script_name), folded(std::move(causes))) {}

std::string ScriptError::message() const {
    return one_line(diagnostic);
}

} // namespace troupe
