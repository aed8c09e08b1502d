#pragma once

#include "troupe/backends/lua/source/tokens.hpp"

#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::lua {

/// What an expression plainly is.
struct Term {
    enum class Kind : std::uint8_t {
        Unknown,
        Nil,
        Bool,
        Number,
        String,
        /// The result of `..`.
        Joined,
        Varargs,
        // These have an `index` into the outline's list of that name.
        Table,
        Function,
        Global,
        Local,
        Member,
        Call,
    };

    Kind kind = Kind::Unknown;
    std::uint32_t index = 0;
    Span span;
};

/// What the backend needs to know about a file, and Lua's compiler does not tell. Its views point into the text.
struct Outline {
    /// One place that names a variable, or a member of a table.
    struct Mention {
        /// Those up to `Call` fail on nil.
        enum class Use : std::uint8_t {
            Operand,
            Indexed,
            /// Before the `:` of a method.
            Receiver,
            Call,
            /// In a condition, beside `or`, or given to `type`.
            Tested,
            /// Any other read.
            Passed,
            Assign,
            DefineFunction,
        };

        /// Its text is empty for a member whose key is computed.
        Token name;
        Use use = Use::Passed;
        /// What is assigned.
        Term value;
        /// Of a member: the table, and its key if that is computed.
        Term owner;
        Term::Kind key = Term::Kind::String;
        /// Of a local: its place among the `declarations`, and whether each call of its function comes this way.
        std::uint32_t declaration = 0;
        bool is_certain = false;

        [[nodiscard]] bool needs_value() const { return use <= Use::Call; }
        [[nodiscard]] bool is_store() const { return use >= Use::Assign; }
    };
    /// Of a local, a parameter or a loop's variable.
    struct Declaration {
        Token name;
        /// Nothing for a `local` with no `=`.
        std::optional<Term> value;
    };
    struct Function {
        Span span;
        /// Its parameters, `self` among them, are that many of the `declarations` from `first_parameter` on.
        std::uint32_t first_parameter = 0;
        std::uint32_t parameters = 0;
        bool is_variadic = false;
        /// The first value of each `return`.
        std::vector<Term> results;
    };
    struct Table {
        std::vector<std::pair<std::string_view, Term>> fields;
        bool computes_keys = false;
    };
    struct Call {
        Term callee;
        /// Written with `:`. Its receiver is not among the arguments.
        bool is_method = false;
        std::vector<Term> arguments;
    };
    /// A call of `require` with a plain literal.
    struct Require {
        std::string_view module;
        Span span;
        /// It is at the top level, under no condition.
        bool is_certain = false;
        /// Its place among the `calls`.
        std::uint32_t call = 0;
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

    std::vector<Mention> globals;
    std::vector<Mention> locals;
    std::vector<Mention> members;
    std::vector<Declaration> declarations;
    /// The first is the top level.
    std::vector<Function> functions;
    std::vector<Table> tables;
    std::vector<Call> calls;
    std::vector<Require> required;
    std::vector<Statement> statements;
    std::vector<Exit> exits;
    /// Each `<const>` of a top-level local.
    std::vector<Span> constants;
    /// The top-level locals and the globals that are assigned, in order and with repeats.
    std::vector<std::string_view> variables;
    /// Each top-level `local function` that nothing names.
    std::vector<Token> unused_functions;
    /// The content of its short strings.
    std::set<std::string_view> strings;

    /// Whether a member or a string has that name: other ways to name a global.
    [[nodiscard]] bool has_word(std::string_view word) const;
    /// Whether it names `_G` or `_ENV`.
    [[nodiscard]] bool names_table_of_globals() const;
};

/// `text` must be valid Lua, which also bounds how deeply it nests.
[[nodiscard]] Outline outline_of(std::string_view text);

} // namespace troupe::lua
