#pragma once

#include "troupe/base/function_ref.hpp"

#include <cstddef>
#include <optional>
#include <string_view>

namespace troupe::script {

/// Whether a function with that name and that many parameters is a hook. `props` counts as one.
[[nodiscard]] bool is_hook(std::string_view name, std::size_t parameters = 0);

struct MeantHook {
    std::string_view name;
    /// The name is one slip from the hook's, and the script lacks that hook.
    bool is_certain = false;
};

/// Whether that is worth a warning in a script that calls functions by computed names, such as `"on_" + state`.
[[nodiscard]] inline bool stands_out(const MeantHook& meant, std::string_view name) {
    return meant.is_certain && !name.starts_with("on_");
}

/// The hook that a function which nothing calls was probably meant to be. `has` says whether the script defines a name.
[[nodiscard]] std::optional<MeantHook> hook_meant_by(std::string_view name, std::size_t parameters,
                                                     FunctionRef<bool(std::string_view)> has);

} // namespace troupe::script
