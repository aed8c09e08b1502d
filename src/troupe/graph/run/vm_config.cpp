#include "troupe/base/text.hpp"
#include "troupe/graph/script_vm.hpp"

#include <algorithm>
#include <cstdlib>
#include <format>
#include <optional>

namespace troupe::graph {
namespace {

/// The WASM ABI passes a limit as an `i32`.
constexpr std::uint64_t highest_limit = INT32_MAX;

std::optional<std::uint32_t> positive_number(std::string_view text) {
    std::uint64_t number = 0;
    for (const char digit : text) {
        if (digit < '0' || digit > '9') return std::nullopt;
        number = std::min((number * 10) + static_cast<std::uint64_t>(digit - '0'), highest_limit);
    }
    return number != 0 ? std::optional{static_cast<std::uint32_t>(number)} : std::nullopt;
}

} // namespace

std::expected<VmConfig, Diagnostics> VmConfig::from_env() {
    VmConfig config;
    Diagnostics errors;
    const auto read = [&errors](const char* variable, std::uint32_t& limit) {
        const char* text = std::getenv(variable);
        if (text == nullptr) return;
        if (const std::optional<std::uint32_t> number = positive_number(text)) {
            limit = *number;
            return;
        }
        errors.push_back({.code = "InvalidSetting",
                          .message = std::format("`{}` must be a positive whole number, not `{:.40}`", variable,
                                                 find_invalid_utf8(text) ? "..." : text),
                          .hint = std::format("unset it for the default of {}", limit)});
    };
    read("AETHER_SCRIPT_MAX_OPS", config.max_ops);
    read("AETHER_SCRIPT_MAX_STACK", config.max_stack);
    read("AETHER_SCRIPT_MAX_VARS", config.max_vars);
    if (!errors.empty()) return std::unexpected{std::move(errors)};
    return config;
}

} // namespace troupe::graph
