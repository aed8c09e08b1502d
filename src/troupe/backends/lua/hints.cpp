#include "troupe/backends/lua/hints.hpp"

#include "troupe/backends/lua/global_names.hpp"
#include "troupe/backends/lua/source/tokens.hpp"
#include "troupe/base/text.hpp"

#include <algorithm>

namespace troupe::lua {
namespace {

constexpr auto absent_globals = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"os", "`os` is not offered: `elapsed` is the game's time, and `math.random` needs no seed"},
    {"io", "`io` is not offered: use `print`, `save_data` and `load_data`"},
    {"package", "`package` is not offered: `require` looks beside the file, then from the project's root"},
    {"dofile", "use `require`"},
    {"loadfile", "use `require`"},
    {"loadstring", "in Lua 5.4 it is `load`"},
    {"unpack", "in Lua 5.4 it is `table.unpack`"},
});

/// Appends each `name` of `function T.name(`, `function T:name(` and `name = function`.
void append_member_functions(std::string_view text, std::vector<std::string_view>& names) {
    for (Lexer lexer{text}; lexer.peek().kind != Token::Kind::End;) {
        const Token token = lexer.next();
        if (token.kind == Token::Kind::Name && lexer.peek().text == "=") {
            lexer.next();
            if (lexer.peek().text == "function") names.push_back(token.text);
        } else if (token.text == "function" && lexer.peek().kind == Token::Kind::Name) {
            std::string_view member;
            for (lexer.next(); lexer.peek().text == "." || lexer.peek().text == ":"; member = lexer.next().text) {
                lexer.next();
            }
            if (!member.empty()) names.push_back(member);
        }
    }
}

/// The script's own come first, so that they win a tie.
std::vector<std::string_view> member_names(const Runtime& runtime) {
    std::vector<std::string_view> names;
    if (runtime.call.version != nullptr) {
        for (const auto& [path, chunk] : runtime.call.version->chunks) {
            append_member_functions(chunk.file->text(), names);
        }
    }
    names.append_range(library_member_names(runtime));
    return names;
}

std::string find_hint(const Runtime& runtime, std::string_view name, bool is_global) {
    if (is_global && !advice_on_absent(name).empty()) return std::string{advice_on_absent(name)};
    const std::vector<std::string_view> names = is_global ? global_names(runtime) : member_names(runtime);
    return std::ranges::contains(names, name) ? "" : did_you_mean(name, names);
}

} // namespace

std::string_view advice_on_absent(std::string_view global) {
    for (const auto& [name, advice] : absent_globals) {
        if (name == global) return advice;
    }
    return {};
}

const std::string& hint_for(Runtime& runtime, std::string_view name, bool is_global) {
    std::string key = std::format("{} {} {}", runtime.versions.size(), is_global, name);
    if (runtime.last_hint.first != key) runtime.last_hint = {std::move(key), find_hint(runtime, name, is_global)};
    return runtime.last_hint.second;
}

} // namespace troupe::lua
