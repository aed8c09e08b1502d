#include "troupe/backends/lua/check/literals.hpp"

#include "troupe/base/text.hpp"

#include <charconv>

namespace troupe::lua {
namespace {

template <class Number>
std::optional<ScriptValue> whole_text_as(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

std::optional<ScriptValue> string_written_as(std::string_view literal) {
    if (find_invalid_utf8(literal)) return std::nullopt;
    if (literal.starts_with('[')) {
        const std::size_t bracket = literal.find('[', 1) + 1;
        const std::string_view content = literal.substr(bracket, literal.size() - (2 * bracket));
        return content.substr(content.starts_with('\n') ? 1 : 0);
    }
    constexpr std::string_view escapes = "\\\"'nt\n";
    constexpr std::string_view meanings = "\\\"'\n\t\n";
    std::string text;
    for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
        if (literal[at] != '\\') {
            text += literal[at];
        } else if (const std::size_t escape = escapes.find(literal[++at]); escape != std::string_view::npos) {
            text += meanings[escape];
        } else {
            return std::nullopt;
        }
    }
    return text;
}

} // namespace

std::optional<ScriptValue> literal_of(const Placed& value) {
    if (value.file == nullptr) return std::nullopt;
    const std::string_view text = value.file->text_at(value.term.span);
    switch (value.term.kind) {
    case Term::Kind::Bool: return text == "true";
    case Term::Kind::Number:
        return whole_text_as<std::int64_t>(text).or_else([&] { return whole_text_as<double>(text); });
    case Term::Kind::String: return string_written_as(text);
    default: return std::nullopt;
    }
}

} // namespace troupe::lua
