#pragma once

#include "troupe/base/source_file.hpp"

#include <optional>
#include <string>

namespace troupe::lua {

/// The file's text with every offset kept, as Lua is to read it: a first line of `#!` is a comment, and only a line
/// feed starts a line.
[[nodiscard]] std::string text_for_lua(const SourceFile& file);

/// Has Lua parse the file, in a state of its own.
[[nodiscard]] std::optional<Diagnostic> find_syntax_error(const SourceFile& file);

} // namespace troupe::lua
