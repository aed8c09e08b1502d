#pragma once

#include "troupe/base/diagnostic.hpp"

#include <expected>
#include <string>

namespace troupe {

/// Gives script objects the text of their modules. The default reads the project's files.
class ModuleLoader {
public:
    virtual ~ModuleLoader() = default;

    /// `path` is a `script_url`, or what a module imports, as a path from the project root with no `.` or `..`. It is
    /// asked for once, until it is invalidated; three.js never is. An exception becomes the module's error.
    [[nodiscard]] virtual std::expected<std::string, Diagnostic> load(const std::string& path) = 0;
};

} // namespace troupe
