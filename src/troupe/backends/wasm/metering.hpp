#pragma once

#include "troupe/backends/wasm/survey.hpp"

#include <string>
#include <string_view>

namespace troupe::wasm {

/// The module with the survey's checks in it. They draw on a new `i64` global, which follows the module's own, and
/// trap once it is negative.
///
/// The module must be valid, or its code could name that global; and it must define a global and import none.
[[nodiscard]] std::string add_fuel_checks(std::string_view bytes, const Survey& survey);

} // namespace troupe::wasm
