#pragma once

#include "troupe/base/diagnostic.hpp"

#include <expected>
#include <span>
#include <string>
#include <string_view>

namespace troupe::wasm {

struct CustomSection {
    std::string_view name;
    std::string_view content;
};

/// The binary form of a valid module in the text format, with these sections at its end.
[[nodiscard]] std::expected<std::string, Diagnostic> assemble(std::string_view text,
                                                              std::span<const CustomSection> sections);

} // namespace troupe::wasm
