#include "troupe/control/rpc/failure.hpp"

#include "troupe/base/problem_text.hpp"
#include "troupe/base/text.hpp"
#include "troupe/control/rpc/json.hpp"

#include <format>
#include <utility>

namespace troupe::control {

std::string Failure::json() const {
    return json_object([&](JsonWriter& json) {
        json.key("code").number(std::to_underlying(code));
        json.key("message").string(message);
    });
}

std::string one_line(const Diagnostic& problem) {
    std::string place = problem.file;
    if (!place.empty() && problem.line != 0) place += std::format(":{}:{}", problem.line, problem.column);
    if (!problem.node.empty()) place += std::format(", node `{}`", problem.node);
    return (place.empty() ? "" : place + ": ") + message_with_hint(problem);
}

std::string in_backquotes(std::string_view text) {
    constexpr std::size_t longest = 100;
    return std::format("`{}{}`", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string no_such(std::string_view kind, std::string_view name, std::span<const std::string_view> names) {
    constexpr std::size_t most_listed = 24;
    constexpr std::size_t longest_misspelling = 200;
    std::string message = std::format("no {} named {}", kind, in_backquotes(name));
    const std::string hint = name.size() <= longest_misspelling ? did_you_mean(name, names) : "";
    if (!hint.empty()) return std::format("{}; {}", message, hint);
    if (names.empty() || names.size() > most_listed) return message;
    std::string_view before = names.size() == 1 ? "; there is only " : "; there are ";
    for (const std::string_view known : names) message.append(std::exchange(before, ", ")).append(in_backquotes(known));
    return message;
}

} // namespace troupe::control
