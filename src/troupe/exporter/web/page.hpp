#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::exporter {

/// The player's `index.html`, with `name` as text in place of each `{{name}}`, and the size of what the page fetches in
/// place of `{{bytes}}`.
[[nodiscard]] std::string fill_page(std::string_view page, std::string_view name, std::uint64_t bytes);

} // namespace troupe::exporter
