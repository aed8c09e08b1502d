#pragma once

#include "troupe/backends/lua/calls.hpp"

namespace troupe::lua {

/// From the C++ side: carries the instance in `Slot::Environment` and `Slot::Locals`, which last ran the top level of
/// `from`, over to the newest version, as `ScriptGroup::run` describes. If that succeeds, `Slot::Locals` is its new
/// one.
[[nodiscard]] Outcome migrate(Runtime& runtime, const Version& from, WorldContext& context, GroupRun& run,
                              std::size_t row);

/// The work on Lua's values is itself in Lua, where an error unwinds safely: this is its source.
[[nodiscard]] std::string_view migration_script();

} // namespace troupe::lua
