#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/source_file.hpp"

#include <string_view>

namespace troupe::tester {

inline constexpr std::string_view test_prefix = "test_";

/// An error for each test that the top level defines again. Rhai refuses that itself, but Lua keeps only the last.
/// `file` must be valid Lua.
[[nodiscard]] Diagnostics find_repeated_lua_tests(const SourceFile& file);

} // namespace troupe::tester
