#pragma once

#include "troupe/script/script_backend.hpp"

#include <memory>
#include <string_view>

namespace troupe::lua {

inline constexpr std::string_view backend_name = "lua";

[[nodiscard]] std::unique_ptr<ScriptBackend> make_backend();

} // namespace troupe::lua
