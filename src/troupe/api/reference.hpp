#pragma once

#include <cstdint>
#include <string>

namespace troupe {

class App;

enum class ReferenceFormat : std::uint8_t {
    Text,
    Markdown,
    Json,
    /// A definitions file for the Lua language server.
    Lua,
};

/// Lists every function, global, hook and component that the scripts of `app` have now, those of its extensions
/// included. What an extension registers for one language alone has no declaration, and so is not listed.
/// Throws `std::logic_error` if the app has no `ScriptModule`.
[[nodiscard]] std::string script_reference(App& app, ReferenceFormat format);

} // namespace troupe
