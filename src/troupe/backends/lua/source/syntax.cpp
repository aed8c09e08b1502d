#include "troupe/backends/lua/source/syntax.hpp"

#include "troupe/backends/lua/runtime.hpp"
#include "troupe/base/text.hpp"
#include "troupe/base/text_faults.hpp"

#include <algorithm>
#include <new>

namespace troupe::lua {
namespace {

/// Hands Lua one byte at a time, which shows how far it read: its messages have no column.
struct Trickle {
    std::string_view text;
    std::size_t read = 0;

    static const char* next(lua_State* /*lua*/, void* trickle, std::size_t* size) {
        Trickle& self = *static_cast<Trickle*>(trickle);
        *size = self.read < self.text.size() ? 1 : 0;
        return std::to_address(self.text.begin()) + std::exchange(self.read, self.read + *size);
    }
};

/// The token that a message ends by quoting, or else the last that Lua read.
Span span_of_error(std::string_view read, std::string_view message) {
    constexpr std::string_view near = " near '";
    if (const std::size_t quote = message.find(near); quote != std::string_view::npos && message.ends_with('\'')) {
        const std::string_view token = message.substr(quote + near.size(), message.size() - quote - near.size() - 1);
        if (const std::size_t found = read.rfind(token); found != std::string_view::npos) {
            return {static_cast<std::uint32_t>(found), static_cast<std::uint32_t>(token.size())};
        }
    }
    const std::size_t last = read.find_last_not_of(" \t\n");
    return {last == std::string_view::npos ? 0 : static_cast<std::uint32_t>(last), 1};
}

/// Lua finds some faults only after it has read on. It names the line of a misplaced `goto` or `break` in the message.
std::optional<Span> span_of_jump(const std::string& text, std::string_view message) {
    constexpr std::string_view at_line = " at line ";
    if (!message.starts_with("break outside") && !message.contains("<goto")) return std::nullopt;
    const std::size_t found = message.find(at_line);
    if (found == std::string_view::npos) return std::nullopt;
    std::size_t start = 0;
    for (int line = std::stoi(std::string{message.substr(found + at_line.size())}); line > 1; --line) {
        start = text.find('\n', start) + 1;
    }
    const std::string_view word = message.starts_with("break") ? "break" : "goto";
    return Span{static_cast<std::uint32_t>(std::min(text.find(word, start), text.size())),
                static_cast<std::uint32_t>(word.size())};
}

const char* code_of_syntax_error(std::string_view message) {
    if (message.contains("stack overflow") || message.contains("C levels")) return "NestingTooDeep";
    if (message.starts_with("attempt to assign to const")) return "AssignmentToConstant";
    if (message.starts_with("break outside")) return "OutsideLoop";
    if (message.starts_with("unfinished") || message.starts_with("malformed") || message.contains("escape")) {
        return "InvalidToken";
    }
    return message.ends_with("near <eof>") ? "UnexpectedEnd" : "UnexpectedToken";
}

} // namespace

std::string text_for_lua(const SourceFile& file) {
    std::string text{file.text()};
    if (text.starts_with("#!")) text.replace(0, 2, "--");
    std::ranges::replace(text, '\r', ' ');
    return text;
}

std::optional<Diagnostic> find_syntax_error(const SourceFile& file) {
    // Lua would take any bytes in a string, but they would reach the game as U+FFFD.
    if (std::optional<Diagnostic> fault = find_encoding_fault(file, Phase::Compile)) return fault;
    const std::unique_ptr<lua_State, decltype(&lua_close)> state{luaL_newstate(), lua_close};
    if (!state) throw std::bad_alloc{};
    const std::string text = text_for_lua(file);
    Trickle trickle{text};
    const int status = lua_load(state.get(), Trickle::next, &trickle, "=", "t");
    if (status == LUA_OK) return std::nullopt;
    if (status == LUA_ERRMEM) throw std::bad_alloc{};

    std::string_view message = text_at(state.get(), -1);
    if (message.starts_with(':')) message.remove_prefix(message.find(": ") + 2);
    const std::string_view code = code_of_syntax_error(message);
    std::string_view read = trickle.text.substr(0, trickle.read);
    if (code == "AssignmentToConstant") read = read.substr(0, read.rfind('=') + 1);
    // Lua has read one byte past a symbol that it does not know, which it gives by its number.
    const bool is_foreign = message.contains("near '<\\") && read.size() >= 2;
    const Span span = is_foreign ? Span{static_cast<std::uint32_t>(read.size() - 2), 1}
                                 : span_of_jump(text, message).value_or(span_of_error(read, message));
    if (code == "NestingTooDeep") message = "this is nested deeper than Lua's limit of about 200 levels";
    return blame_lookalike(file.error(span, Phase::Compile, std::string{code}, as_utf8(message.substr(0, 400)),
                                      is_foreign ? "outside strings and comments, Lua takes only ASCII" : ""),
                           file, span.offset);
}

} // namespace troupe::lua
