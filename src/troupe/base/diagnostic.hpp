#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

enum class Severity : std::uint8_t { Warning, Error };

/// When a problem was found: compiling a script, running one, or reading any other file.
enum class Phase : std::uint8_t { Compile, Runtime, Load };

/// A problem and its place, kept as data so that the terminal, the report and the editor agree.
struct Diagnostic {
    Severity severity = Severity::Error;
    Phase phase = Phase::Load;
    /// A stable PascalCase name, such as `DivisionByZero`.
    std::string code;
    std::string message;
    std::string file;
    /// Both count from 1, the column in code points. 0 means that there is no place in the file.
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    /// The part of the line to show, the code points before the caret in it, and those to underline.
    std::string excerpt;
    std::uint32_t caret_offset = 0;
    std::uint32_t caret_length = 1;
    /// Shown beside the caret: "did you mean `x`?".
    std::string hint;
    /// Shown below, one a line: a call stack, say.
    std::vector<std::string> notes;
    /// In a graph, the id of the node at fault, which stands in place of a line.
    std::string node;

    bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

/// "compile", "runtime" or "load".
[[nodiscard]] std::string_view name_of(Phase phase);

/// `file:line:column: error: message`, then the source line, a caret and the notes. No final newline.
[[nodiscard]] std::string render(const Diagnostic& diagnostic);
[[nodiscard]] std::string render(const Diagnostics& diagnostics);

[[nodiscard]] bool has_errors(const Diagnostics& diagnostics);

} // namespace troupe
