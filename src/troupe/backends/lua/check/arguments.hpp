#pragma once

#include "troupe/backends/lua/check/survey.hpp"

namespace troupe::lua {

/// Finds the calls whose arguments are too few, too many or of the wrong type, or are literals that name nothing.
void check_arguments(const Survey& survey, ScriptCheck& check);

} // namespace troupe::lua
