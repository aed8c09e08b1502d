#pragma once

#include "troupe/backends/lua/check/survey.hpp"

namespace troupe::lua {

/// Finds the globals, and the members of libraries, modules and other tables, that are used and that nothing defines.
void check_names(const Runtime& runtime, const Survey& survey, ScriptCheck& check);

} // namespace troupe::lua
