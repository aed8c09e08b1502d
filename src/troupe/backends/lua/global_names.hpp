#pragma once

// Lists what a script can name, for hints and checks. On the C++ side; the views last until Lua next allocates.

#include "troupe/backends/lua/runtime.hpp"

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

namespace troupe::lua {

class Overloads;

/// A global that every script has.
struct HostGlobal {
    enum class Kind : std::uint8_t { Function, ContextGlobal, Other };

    Kind kind = Kind::Other;
    /// Of a function that was declared.
    const Overloads* overloads = nullptr;
};

[[nodiscard]] std::map<std::string_view, HostGlobal> host_globals(const Runtime& runtime);
/// All that the running instance, if there is one, can name.
[[nodiscard]] std::vector<std::string_view> global_names(const Runtime& runtime);
[[nodiscard]] std::vector<std::string_view> library_member_names(const Runtime& runtime);
/// Empty unless `library` is a read-only global, such as `math`.
[[nodiscard]] std::vector<std::string_view> names_in_library(const Runtime& runtime, std::string_view library);

} // namespace troupe::lua
