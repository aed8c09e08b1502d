#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/script/script_bindings.hpp"
#include "troupe/vm/native.hpp"

#include <expected>
#include <memory>

namespace troupe::rhai {

/// Adds Rhai's standard library and all that the extensions give, which needs an `InstanceHost`. Where both have a
/// function that takes the arguments, the library's runs, unless the other is not the base API's and they are exactly
/// of its types. Fails if an extension's `register_rhai_functions` throws.
[[nodiscard]] std::expected<void, Diagnostic>
add_library_and_api(vm::Natives& natives, const std::shared_ptr<const ScriptBindings>& bindings);

} // namespace troupe::rhai
