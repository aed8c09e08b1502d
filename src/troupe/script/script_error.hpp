#pragma once

#include "troupe/base/diagnostic.hpp"

#include <cstdint>
#include <string>

namespace troupe {

/// Why a script does not run, or has stopped. It is returned, never thrown.
struct ScriptError {
    enum class Kind : std::uint8_t {
        /// It never ran: it does not compile, or could not be loaded.
        Compile,
        Runtime,
    };

    /// The kind follows from the diagnostic's phase.
    ScriptError(std::string script_name, Diagnostic cause);
    /// For a compiler's errors, of which there is at least one. Those after the first become its notes.
    ScriptError(std::string script_name, Diagnostics causes);

    /// On one line: `file:line:column: message`. `render(diagnostic)` shows the source line too.
    [[nodiscard]] std::string message() const;

    Kind kind;
    /// The script's path or name. The diagnostic's file may be a module that it imports.
    std::string script;
    Diagnostic diagnostic;
};

} // namespace troupe
