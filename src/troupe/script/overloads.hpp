#pragma once

#include "troupe/script/script_api.hpp"

#include <vector>

namespace troupe::script {

/// The ways to call `function` besides the declared one: with optional parameters left out, and with three numbers for
/// a vector.
[[nodiscard]] std::vector<ScriptApi::Function> other_forms_of(const ScriptApi::Function& function);

} // namespace troupe::script
