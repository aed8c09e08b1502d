#pragma once

#include <string_view>

namespace troupe::wasm {

/// The imports, globals and helper functions that every module starts with, in the text format. They need the globals
/// `$nil` and `$scratch`: the addresses of a cell that is never written, and of a free one.
[[nodiscard]] std::string_view runtime_text();

} // namespace troupe::wasm
