#pragma once

#include "troupe/control/methods/declaration.hpp"
#include "troupe/player/setup.hpp"
#include "troupe/player/target.hpp"

#include <string>

namespace troupe::control {

/// The methods of the control socket, and then `check`, `test` and `api`, which need no game and have no `run`.
[[nodiscard]] std::span<const Method> mcp_tools();
/// The result of `tools/list`.
[[nodiscard]] std::string list_of_tools();

// Each of these gives a result of `tools/call`.

/// For a tool with no `run`.
[[nodiscard]] std::string run_project_tool(const Method& tool, const Arguments& arguments, const player::Target& target,
                                           const Setup& setup, FunctionRef<bool()> interrupted);
/// From the result of a method. A picture in it becomes an image.
[[nodiscard]] std::string tool_result(const ron::Value& result);
[[nodiscard]] std::string tool_error(std::string_view message);

} // namespace troupe::control
