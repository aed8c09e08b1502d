#include "flags.hpp"

#include "troupe/base/parse_number.hpp"

#include <cmath>
#include <format>
#include <ranges>

namespace troupe::web {

std::expected<void, std::string> apply_flag(RunOptions& options, std::string_view name, std::string_view value) {
    const auto refusal = [&](std::string_view wanted) {
        return std::unexpected{std::format("`{}` in the address takes {}, not `{:.80}`", name, wanted, value)};
    };
    if (name == "frames" || name == "seed") {
        const std::optional<std::uint64_t> number = parse_number<std::uint64_t>(value);
        if (!number) return refusal("a whole number");
        (name == "seed" ? options.seed : options.frames.emplace()) = *number;
    } else if (name == "dt") {
        const double dt = parse_number<double>(value).value_or(0);
        if (!std::isfinite(dt) || dt <= 0) return refusal("seconds above 0");
        options.dt = dt;
    } else if (name == "show") {
        options.show.emplace();
        for (const auto part : std::views::split(value, ',')) options.show->emplace_back(std::string_view{part});
    } else if (name == "no-batch") {
        options.batch = false;
    } else if (name == "headless") {
        options.window = false;
        options.plays_sound = false;
        options.data.reset();
    } else if (name == "input") {
        // The page has put the file there.
        options.input = value;
    } else if (name != "report") {
        return {};
    }
    // Only then are the log and the sounds kept.
    options.report = "-";
    return {};
}

} // namespace troupe::web
