#pragma once

#include "troupe/rhai/syntax/token.hpp"

#include <cassert>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <variant>

/// The syntax tree. Every statement of Rhai has a value, so statements and expressions are all `Node`s.
/// Nodes live in their `Script`'s arena and own nothing, so that dropping a tree does not recurse.
namespace troupe::rhai::ast {

// clang-format off
enum class Kind : std::uint8_t {
    Literal, Interpolation, Array, Map, Name, This, Unary, Binary, Call, Access, Closure,
    Block, If, Switch, Loop, For, Try, Jump, Let, Assign, Import, Export,
};
// clang-format on

struct Node {
    Kind kind{};
    /// The longest path down from here. The parser bounds it, so later passes may recurse.
    std::uint32_t height = 1;
    /// Where an error in this node points: its operator, name, keyword or opening bracket.
    Span span;

    template <class T>
    [[nodiscard]] const T& as() const {
        assert(kind == T::own_kind);
        return static_cast<const T&>(*this);
    }

    template <class T>
    [[nodiscard]] const T* try_as() const {
        return kind == T::own_kind ? &static_cast<const T&>(*this) : nullptr;
    }
};

template <Kind OwnKind>
struct NodeOf : Node {
    static constexpr Kind own_kind = OwnKind;
};

using Nodes = std::span<const Node* const>;

/// One declaration: a `let`, a `const`, a parameter, or the variable of a `for` or a `catch`.
struct Variable {
    std::string_view name;
    Span span;
    bool is_constant = false;
    /// Named inside a closure that does not declare it.
    bool is_captured = false;
};

/// A `fn`, a closure, or the top level of a script.
struct Function {
    /// Empty unless this is a `fn`.
    std::string_view name;
    /// `T` in `fn T.name()`, as `type_of` spells it.
    std::string_view this_type;
    Span span;
    std::span<const Variable* const> parameters;
    /// The variables from outside a closure that it, or a closure in it, names.
    std::span<const Variable* const> captures;
    const Node* body = nullptr;
    bool is_private = false;
    /// It, or a closure in it, calls `eval`, `is_def_var` or `f!()`, which reach its variables by name at run time.
    bool exposes_scope = false;
};

struct Literal : NodeOf<Kind::Literal> {
    using Value = std::variant<std::monostate, bool, std::int64_t, double, char32_t, std::string_view>;
    Value value;
};

struct Interpolation : NodeOf<Kind::Interpolation> {
    Nodes parts;
};

struct Array : NodeOf<Kind::Array> {
    Nodes items;
};

struct Map : NodeOf<Kind::Map> {
    std::span<const std::string_view> keys;
    Nodes values;
};

/// The `a::b::` before a name.
using ModulePath = std::span<const std::string_view>;

struct Name : NodeOf<Kind::Name> {
    ModulePath path;
    std::string_view name;
    /// The declaration in sight, if any. A `fn` does not see those of the top level.
    const Variable* variable = nullptr;
};

struct This : NodeOf<Kind::This> {};

struct Unary : NodeOf<Kind::Unary> {
    TokenKind operation{};
    const Node* operand = nullptr;
};

struct Binary : NodeOf<Kind::Binary> {
    TokenKind operation{};
    const Node* left = nullptr;
    const Node* right = nullptr;
};

struct Call : NodeOf<Kind::Call> {
    ModulePath path;
    std::string_view name;
    Nodes arguments;
    /// `f!()`.
    bool in_callers_scope = false;
};

/// One link of a chain: `object.name`, `object[index]` or `object.name(arguments)`.
/// Parentheses do not end a chain, so `(m.list).push(1)` changes `m`.
struct Access : NodeOf<Kind::Access> {
    enum class Form : std::uint8_t { Property, Index, Method };

    Form form{};
    /// Written with `?.` or `?[`: if `object` is `()`, so is the whole chain.
    bool is_optional = false;
    const Node* object = nullptr;
    std::string_view name;
    /// The index, or the arguments.
    Nodes operands;
};

struct Closure : NodeOf<Kind::Closure> {
    const Function* function = nullptr;
};

struct Block : NodeOf<Kind::Block> {
    Nodes statements;
};

/// A whole chain of `else if`, held flat.
struct If : NodeOf<Kind::If> {
    struct Branch {
        const Node* condition = nullptr;
        const Node* body = nullptr;
    };

    std::span<const Branch> branches;
    const Node* otherwise = nullptr;
};

struct Switch : NodeOf<Kind::Switch> {
    struct Case {
        /// Literals, arrays and maps of them, and ranges of integer literals.
        Nodes patterns;
        const Node* guard = nullptr;
        const Node* body = nullptr;
    };

    const Node* subject = nullptr;
    std::span<const Case> cases;
    const Node* otherwise = nullptr;
};

struct Loop : NodeOf<Kind::Loop> {
    enum class Form : std::uint8_t { Forever, While, DoWhile, DoUntil };

    Form form{};
    const Node* condition = nullptr;
    const Node* body = nullptr;
};

struct For : NodeOf<Kind::For> {
    const Variable* item = nullptr;
    const Variable* counter = nullptr;
    const Node* sequence = nullptr;
    const Node* body = nullptr;
};

struct Try : NodeOf<Kind::Try> {
    const Node* body = nullptr;
    const Variable* error = nullptr;
    const Node* handler = nullptr;
};

struct Jump : NodeOf<Kind::Jump> {
    /// `Break`, `Continue`, `Return` or `Throw`.
    TokenKind keyword{};
    const Node* value = nullptr;
};

struct Let : NodeOf<Kind::Let> {
    const Variable* variable = nullptr;
    const Node* value = nullptr;
    bool is_exported = false;
};

struct Assign : NodeOf<Kind::Assign> {
    /// `Assign`, or the operator of a compound assignment.
    TokenKind operation{};
    /// A `Name` or `This`, or a chain of properties and indices from one.
    const Node* target = nullptr;
    const Node* value = nullptr;
};

struct Import : NodeOf<Kind::Import> {
    const Node* path = nullptr;
    std::string_view alias;
};

struct Export : NodeOf<Kind::Export> {
    const Name* name = nullptr;
    std::string_view alias;
};

/// A parsed file. Its names point into the text of its `SourceFile`, which must outlive it.
struct Script {
    std::unique_ptr<std::pmr::monotonic_buffer_resource> arena;
    /// Its body is a `Block`.
    const Function* top_level = nullptr;
    std::span<const Function* const> functions;
    /// It calls `eval` or `f!()` somewhere.
    bool has_scoped_calls = false;
    /// It says `global::` somewhere.
    bool names_global = false;
};

/// The range that `node` is, if it is written with `..` or `..=`.
[[nodiscard]] inline const Binary* as_range(const Node& node) {
    const auto* binary = node.try_as<Binary>();
    if (binary == nullptr) return nullptr;
    return binary->operation == TokenKind::Range || binary->operation == TokenKind::RangeInclusive ? binary : nullptr;
}

/// The value of `node`, if it is a literal of type `T`.
template <class T>
[[nodiscard]] const T* literal_of(const Node& node) {
    const auto* literal = node.try_as<Literal>();
    return literal != nullptr ? std::get_if<T>(&literal->value) : nullptr;
}

} // namespace troupe::rhai::ast
