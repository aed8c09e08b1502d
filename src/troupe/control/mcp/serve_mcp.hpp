#pragma once

#include "troupe/base/descriptor.hpp"
#include "troupe/control/commands.hpp"

namespace troupe::control {

/// `serve_mcp`, on other descriptors than the standard ones.
[[nodiscard]] ExitStatus serve_mcp_on(Descriptor input, Descriptor output, const McpOptions& options,
                                      FunctionRef<bool()> interrupted, std::ostream& err);

} // namespace troupe::control
