#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/objects/modules.hpp"

#include <filesystem>

namespace troupe::objects {

/// The place is the innermost one in the project's own files. It has no file if the stack names none of them.
[[nodiscard]] Diagnostic explain(const js::Fault& fault, js::Engine& engine, const Modules& modules);

struct CallPlace {
    std::string_view file;
    std::uint32_t line = 0;
};

/// The innermost call in the project's own files, if an error's `stack` names one.
[[nodiscard]] CallPlace innermost_call(std::string_view stack, const Modules& modules);

/// For a problem with no place: where the module at `path` first has `word`, or else only the file.
void place_at_word(Diagnostic& problem, const Modules& modules, const std::string& path, std::string_view word);

/// Applies `clean_message` to all that a script could have worded.
void clean(Diagnostic& problem, const std::filesystem::path& root);

} // namespace troupe::objects
