#include "troupe/tester/test_names.hpp"

#include "troupe/backends/lua/source/outline.hpp"
#include "troupe/backends/lua/source/syntax.hpp"
#include "troupe/backends/lua/source/tokens.hpp"

#include <cstdint>
#include <format>
#include <map>
#include <optional>
#include <string>

namespace troupe::tester {
namespace {

/// The name in `function name(` or `name = function`, with or without `local`.
std::optional<lua::Token> function_defined_by(std::string_view statement) {
    lua::Lexer lexer{statement};
    const auto accept = [&](std::string_view text) { return lexer.peek().text == text && lexer.next().text == text; };
    accept("local");
    const bool is_declared = accept("function");
    const lua::Token name = lexer.next();
    const bool is_function = is_declared ? accept("(") : accept("=") && accept("function");
    return is_function ? std::optional{name} : std::nullopt;
}

} // namespace

Diagnostics find_repeated_lua_tests(const SourceFile& file) {
    Diagnostics errors;
    std::map<std::string_view, std::uint32_t> first_lines;
    const std::string text = lua::text_for_lua(file);
    const lua::Outline outline = lua::outline_of(text);
    for (const lua::Outline::Statement& statement : outline.statements) {
        std::optional<lua::Token> name = function_defined_by(std::string_view{text}.substr(statement.begin));
        if (!name || !name->text.starts_with(test_prefix)) continue;
        name->offset += statement.begin;
        const auto [first, is_new] = first_lines.try_emplace(name->text, file.line_of(name->offset));
        if (is_new) continue;
        errors.push_back(
            file.error(name->span(), Phase::Compile, "DuplicateTest",
                       std::format("a test `{}` is already defined, on line {}", name->text, first->second),
                       "give this one another name"));
    }
    return errors;
}

} // namespace troupe::tester
