#pragma once

#include "troupe/backends/lua/source/tokens.hpp"

#include <set>
#include <string_view>
#include <vector>

namespace troupe::lua {

/// What the backend needs to know about a file, and Lua's compiler does not tell. Its views point into the text.
struct Outline {
    struct Global {
        enum class Use : std::uint8_t { Read, Call, Assign, DefineFunction };

        Token name;
        Use use = Use::Read;
    };
    /// A call of `require` with a plain literal.
    struct Require {
        std::string_view module;
        Span span;
        /// It is at the top level, under no condition.
        bool is_certain = false;
    };
    /// Of the top level. Offsets are in bytes.
    struct Statement {
        enum class Kind : std::uint8_t { Function, Local, Other };

        Kind kind = Kind::Other;
        std::uint32_t begin = 0;
        /// For a `Local`, just after its `=`; 0 if it has none.
        std::uint32_t values = 0;
        std::uint32_t end = 0;
    };
    /// A place where the top level ends: just after a `return`, or the end of the text.
    struct Exit {
        std::uint32_t offset = 0;
        bool is_return = false;
        bool has_values = false;
        /// The top-level locals that can be named there.
        std::vector<std::string_view> locals;
    };

    std::vector<Global> globals;
    std::vector<Require> required;
    std::vector<Statement> statements;
    std::vector<Exit> exits;
    /// Each `<const>` of a top-level local.
    std::vector<Span> constants;
    /// The top-level locals and the globals that are assigned, in order and with repeats.
    std::vector<std::string_view> variables;
    /// Each top-level `local function` that nothing names.
    std::vector<Token> unused_functions;
    /// The names of fields, and the content of strings: other ways to name a global.
    std::set<std::string_view> words;
};

/// `text` must be valid Lua, which also bounds how deeply it nests.
[[nodiscard]] Outline outline_of(std::string_view text);

} // namespace troupe::lua
