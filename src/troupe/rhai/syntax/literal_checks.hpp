#pragma once

#include "troupe/rhai/syntax/ast.hpp"

#include <optional>
#include <string>

/// The type errors that Rhai finds while parsing, because a literal's type is plain to see.
/// Each check gives the message of the error, if there is one.
namespace troupe::rhai {

[[nodiscard]] std::optional<std::string> check_condition(const ast::Node& condition);
[[nodiscard]] std::optional<std::string> check_sequence(const ast::Node& sequence);
[[nodiscard]] std::optional<std::string> check_index(const ast::Node& target, const ast::Node& index);

/// Whether `node` may be the pattern of a `switch` case.
[[nodiscard]] bool is_literal_pattern(const ast::Node& node);

} // namespace troupe::rhai
