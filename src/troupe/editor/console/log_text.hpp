#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

/// How much of one line the Console keeps.
inline constexpr std::size_t most_log_bytes = 16U << 10U;

/// The first `most_log_bytes` as valid UTF-8, with control characters other than tab and newline spelled `\x1b`. It
/// ends by saying how much is missing, which includes the `lost_bytes` that never got here.
[[nodiscard]] std::string readable_text(std::string_view bytes, std::uint64_t lost_bytes = 0);

struct WrapWidths {
    /// In characters of a monospaced font.
    std::size_t first = 80;
    std::size_t rest = 80;

    bool operator==(const WrapWidths&) const = default;
};

/// Valid UTF-8 as at least one line, broken after a space where there is one, and with spaces for its tabs.
[[nodiscard]] std::vector<std::string> wrap_text(std::string_view text, WrapWidths widths,
                                                 std::size_t most_lines = SIZE_MAX);

/// "9,999", and from there "12k" or "3.4M".
[[nodiscard]] std::string short_count(std::uint64_t count);

} // namespace troupe::editor
