#include "troupe/backends/lua/source/rewrite.hpp"

#include <algorithm>
#include <format>

namespace troupe::lua {
namespace {

std::string closure_over(std::span<const std::string_view> locals) {
    if (locals.empty()) return "nil";
    std::string closure = "function() return";
    for (const std::string_view& name : locals)
        closure += std::format("{} {}", &name == locals.data() ? "" : ",", name);
    return closure + " end";
}

} // namespace

std::string wrap_plainly(std::string_view text) {
    return std::format("return function(_ENV, ...) {}\nend", text);
}

std::string wrap_giving_locals(std::string text, const Outline& outline) {
    // Lua gives a constant no variable to capture. The text has compiled as it was, so nothing assigns to one.
    for (const Span span : outline.constants) {
        std::ranges::replace_if(
            std::span{text}.subspan(span.offset, span.length), [](char each) { return each != '\n'; }, ' ');
    }
    std::string result;
    std::size_t copied = 0;
    for (const Outline::Exit& exit : outline.exits) {
        result.append(text, copied, exit.offset - copied);
        copied = exit.offset;
        result += std::format("{} {}{} ", exit.is_return ? "" : "\nreturn", closure_over(exit.locals),
                              exit.has_values ? "," : "");
    }
    return wrap_plainly(result.append(text, copied));
}

std::string wrap_ignoring_errors(std::string_view text, const Outline& outline, bool only_functions) {
    using Kind = Outline::Statement::Kind;
    // The argument gets no name, since the file may have all the locals that Lua allows.
    std::string result;
    std::size_t copied = 0;
    const auto copy_to = [&](std::size_t end) {
        result += text.substr(copied, end - copied);
        copied = end;
    };
    for (const Outline::Statement& statement : outline.statements) {
        const bool is_local = statement.kind == Kind::Local;
        const std::string_view written = text.substr(statement.begin, statement.end - statement.begin);
        if (is_local ? statement.values == 0 : written.starts_with("local") && statement.kind == Kind::Function)
            continue;
        copy_to(is_local ? statement.values : statement.begin);
        if (only_functions && statement.kind != Kind::Function) {
            result += is_local ? " nil" : "";
            result.append(
                static_cast<std::size_t>(std::ranges::count(text.substr(copied, statement.end - copied), '\n')), '\n');
            copied = statement.end;
        } else {
            result += is_local ? " (...)(function(...) return " : ";(...)(function(...) ";
            copy_to(statement.end);
            result += " end)";
        }
        result += ';';
    }
    copy_to(text.size());
    return wrap_plainly(result);
}

} // namespace troupe::lua
