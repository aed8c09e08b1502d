#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/rhai/syntax/ast.hpp"

#include <expected>
#include <string>
#include <string_view>

namespace troupe::rhai {

/// The code of an error that more lines could mend.
inline constexpr std::string_view unexpected_end = "UnexpectedEnd";

/// The message of the error `ScriptTooLarge`.
[[nodiscard]] std::string script_too_large(const Limits& limits);

/// Parses a script, in time linear in its size. `source` must outlive the result.
/// Fails with up to 20 errors, at most one a line, of which the first is the one that Rhai itself gives.
[[nodiscard]] std::expected<ast::Script, Diagnostics> parse(const SourceFile& source, const Limits& limits);

} // namespace troupe::rhai
