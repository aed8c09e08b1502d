#pragma once

#include "troupe/rhai/compiler/module.hpp"

/// The natives that compiled code calls for what the IR has no node for. No script can spell these names.
namespace troupe::rhai::intrinsic {

/// (code, message, hint) Throws that fault.
inline constexpr std::string_view fail = "$fail";
/// (fn, array of arguments)
inline constexpr std::string_view curry = "$curry";

/// (scope, name) The cell of a variable. A constant gives a copy to `read_cell`, and an error to `write_cell`.
inline constexpr std::string_view read_cell = "$read_cell";
inline constexpr std::string_view write_cell = "$write_cell";
/// (scope, name, whether the top level's variables are in sight)
inline constexpr std::string_view has_variable = "$has_variable";
/// (scope by reference, text, whether the top level's variables are in sight)
inline constexpr std::string_view eval = "$eval";
/// (scope, fn, array of arguments)
inline constexpr std::string_view call_in_scope = "$call_in_scope";

/// (path) Loads a module during a run, and gives its handle.
inline constexpr std::string_view import = "$import";
/// (handle, name) The handle of a module that this one imports; and the value of a variable that it exports.
inline constexpr std::string_view submodule = "$submodule";
inline constexpr std::string_view read_export = "$read_export";
/// (handle, name, array of arguments)
inline constexpr std::string_view call_export = "$call_export";

} // namespace troupe::rhai::intrinsic

namespace troupe::rhai {

/// Fills in `module.intrinsics`: the above, `Fn`, `is_def_fn` and `get_fn_metadata_list`.
void add_intrinsics(Module& module);

/// The module whose intrinsic is running.
[[nodiscard]] inline const Module& module_of(const vm::Call& call) {
    return *static_cast<const Module*>(call.native.data.get());
}

/// The text of an argument. Fails unless it is a string, saying that `what` must be one.
[[nodiscard]] std::string_view text_argument(const vm::Call& call, std::size_t index, std::string_view what);

} // namespace troupe::rhai
