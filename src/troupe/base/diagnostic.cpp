#include "troupe/base/diagnostic.hpp"

#include <algorithm>
#include <format>

namespace troupe {

std::string_view name_of(Phase phase) {
    switch (phase) {
    case Phase::Compile: return "compile";
    case Phase::Runtime: return "runtime";
    case Phase::Load: break;
    }
    return "load";
}

std::string render(const Diagnostic& diagnostic) {
    std::string text = diagnostic.file;
    if (diagnostic.line != 0) text += std::format(":{}:{}", diagnostic.line, diagnostic.column);
    if (!diagnostic.node.empty()) text += std::format("{}node `{}`", text.empty() ? "" : ", ", diagnostic.node);
    if (!text.empty()) text += ": ";
    text += diagnostic.severity == Severity::Error ? "error: " : "warning: ";
    text += diagnostic.message;
    if (diagnostic.line != 0) {
        const std::string number = std::format("{:>5}", diagnostic.line);
        text += std::format("\n{} | {}\n{} | {}{}", number, diagnostic.excerpt, std::string(number.size(), ' '),
                            std::string(diagnostic.caret_offset, ' '), std::string(diagnostic.caret_length, '^'));
        if (!diagnostic.hint.empty()) text += " " + diagnostic.hint;
    } else if (!diagnostic.hint.empty()) {
        text += "; " + diagnostic.hint;
    }
    for (const std::string& note : diagnostic.notes) text += "\n      = " + note;
    return text;
}

std::string render(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (!text.empty()) text += '\n';
        text += render(diagnostic);
    }
    return text;
}

bool has_errors(const Diagnostics& diagnostics) {
    return std::ranges::any_of(diagnostics, [](const Diagnostic& d) { return d.severity == Severity::Error; });
}

} // namespace troupe
