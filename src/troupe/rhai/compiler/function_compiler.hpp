#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/rhai/compiler/nodes.hpp"
#include "troupe/rhai/compiler/program_builder.hpp"

#include <unordered_set>

namespace troupe::rhai {

/// Compiles the body of one function, closure, top level or `eval`.
class FunctionCompiler {
public:
    FunctionCompiler(ProgramBuilder& builder, const Module& module, vm::Function& function);

    /// It records in `module`, which is the one it was made with, the constants and imports that it meets.
    void compile_top_level(Module& module);
    /// With `in_callers_scope`, compiles the form that `f!()` calls.
    void compile_function(const ast::Function& syntax, bool in_callers_scope);
    void compile_eval(const ast::Function& syntax, const vm::Value& scope, bool sees_top_level);

private:
    using Node = vm::Node;
    using Nodes = ir::Nodes;

    enum class Use : std::uint8_t { Read, Write };

    struct Binding {
        /// A local, or the value of a folded constant.
        Node storage;
        bool is_cell = false;
    };

    struct LoopLabels {
        std::uint32_t loop = 0;
        /// The body of a `do`, which `continue` leaves so as to reach the condition.
        std::uint32_t body = 0;
    };

    struct Alias {
        std::string_view name;
        const Imported* imported = nullptr;
    };

    /// What a function shares with the closures in it.
    struct Surroundings {
        /// The module, where this is its top level.
        Module* top_level_of = nullptr;
        bool sees_top_level = false;
        /// For `eval`: the scope that it starts in.
        const vm::Value* eval_scope = nullptr;
        /// The variables and imports in sight, innermost last.
        std::vector<const ast::Variable*> variables;
        std::vector<Alias> aliases;
        /// The variables that a closure has captured so far, which `is_shared` tells.
        std::unordered_set<const ast::Variable*> shared;
    };

    /// The module that a path such as `a::b::` names: one that is known now, or else the code for its handle.
    struct ModuleTarget {
        const Module* module = nullptr;
        Node handle;
        /// What must run before `module` is used.
        Nodes checks;
    };

    struct Link {
        const ast::Access* syntax = nullptr;
        Nodes operands;
    };

    /// The compiled parts of a chain, before they are put in order.
    struct Chain {
        Node root;
        std::vector<Link> links;
        /// What is assigned to it, if anything is.
        Node source;
    };

    // function_compiler.cpp: functions, scopes and variables.
    void compile_body(const ast::Function& syntax);
    Node closure(const ast::Closure& syntax);
    Node scoped(Span span, FunctionRef<void(Nodes&)> fill);
    std::uint32_t add_local() { return function_.locals++; }
    std::uint32_t add_label() { return ++labels_; }
    Node hoist(Node value, Nodes& before);
    [[nodiscard]] bool can_be_plain_local(const ast::Variable& variable) const;
    void bind(const ast::Variable& variable, std::uint32_t local);
    void declare(const ast::Variable& variable, Node value, Nodes& out);
    Node extend_scope(std::string_view name, bool is_constant, Node value);
    void let(const ast::Let& syntax, Nodes& out);
    Node name(const ast::Name& syntax, Use use);
    Node declared_variable(const ast::Variable& variable, Span span, Use use);
    Node free_name(const ast::Name& syntax, Use use);
    Node scope_variable(std::string_view name, Span span, Use use);
    [[nodiscard]] const TopLevelVariable* kept_variable(const ast::Variable& variable) const;
    [[nodiscard]] static Node top_level_place(const TopLevelVariable& variable, Span span);
    [[nodiscard]] std::vector<std::string_view> visible_names() const;
    [[nodiscard]] std::string hint_for_unknown(std::string_view name) const;
    Node text(std::string_view content, Span span = {});
    Node call_intrinsic(std::string_view name, Span span, Nodes arguments);
    Node failure(const vm::Fault& fault, Span span);

    // host_variables.cpp
    std::optional<Node> host_place(const ast::Name& syntax, Use use, FunctionRef<std::string()> hint);
    static void drop_needless_cells(Node& node, bool is_changed = false);

    // compile_statements.cpp
    Node body(const ast::Node& syntax);
    void statements(const ast::Node& syntax, Nodes& out);
    Node assignment(const ast::Assign& syntax);
    Node conditional(const ast::If& syntax);
    Node selection(const ast::Switch& syntax);
    Node matches(const Node& subject, const ast::Switch::Case& syntax);
    Node loop(const ast::Loop& syntax);
    Node for_loop(const ast::For& syntax);
    Node for_header(const ast::Node& sequence);
    Node try_catch(const ast::Try& syntax);
    Node jump(const ast::Jump& syntax);

    // compile_expressions.cpp
    Node expression(const ast::Node& syntax);
    Nodes expressions(ast::Nodes syntax);
    Node literal(const ast::Literal& syntax);
    Node interpolation(const ast::Interpolation& syntax);
    Node array(const ast::Array& syntax);
    Node map(const ast::Map& syntax);
    Node unary(const ast::Unary& syntax);
    Node binary(const ast::Binary& syntax);
    void apply_operator(const ast::Binary& syntax, Node& left, Node&& right);
    Node membership(const ast::Binary& syntax, Node item, Node collection);
    Node range(const ast::Binary& syntax, Node start, Node end);
    Node coalesce(Span span, Node value, Node fallback);

    // compile_calls.cpp
    Node call(const ast::Call& syntax);
    Node finish_call(const ast::Call& syntax, Nodes arguments);
    std::optional<Node> keyword_call(const ast::Call& syntax, Nodes& arguments);
    Node call_by_name(std::string_view name, Span span, Nodes arguments, bool starts_with_variable);
    [[nodiscard]] bool is_only_a_variable(std::string_view name);
    Node read_first_argument_last(Node call);
    void hoist_all(std::span<Node> values, Nodes& before);
    Node curry(Span span, Node fn, Nodes arguments);
    Node is_shared(const ast::Node& syntax, Node value);
    [[nodiscard]] const vm::Overloads* find_natives(std::string_view name, std::size_t arity) const;

    // compile_chains.cpp
    Node root_place(const ast::Node& syntax, Use use);
    Node chain(const ast::Access& syntax, const ast::Assign* assignment = nullptr);
    Node link_node(const ast::Access& syntax);
    [[nodiscard]] bool order_shows(const Chain& chain);
    Node join_chain(Chain& chain, const ast::Assign* assignment);
    Node attach(Node object, Link& link);

    // compile_imports.cpp
    Node import(const ast::Import& syntax);
    Node export_variable(const ast::Export& syntax);
    ModuleTarget find_module(ast::ModulePath path, Span span);
    Node module_variable(const ast::Name& syntax);
    Node global_constant(const ast::Name& syntax);
    Node module_call(const ast::Call& syntax, Nodes arguments);

    ProgramBuilder& builder_;
    Constants& constants_;
    const Module& module_;
    vm::Function& function_;
    std::shared_ptr<Surroundings> around_ = std::make_shared<Surroundings>();
    /// The place of the innermost scope, if variables are kept in one (scope.hpp).
    std::optional<Node> scope_;
    std::unordered_map<const ast::Variable*, Binding> bindings_;
    std::vector<LoopLabels> loops_;
    /// The local with what the innermost `catch` received, for `throw;`.
    std::optional<std::uint32_t> caught_;
    /// The first name in a closure that is no variable. Rhai fails on making the closure, not on calling it.
    std::optional<Node> missing_capture_;
    std::uint32_t labels_ = 0;
    bool names_host_variable_ = false;
};

/// The VM's operator for a token, if it has one.
[[nodiscard]] std::optional<vm::BinaryOp> binary_op_of(TokenKind kind);

/// Whether `syntax` is a plain variable or `this`, which Rhai passes by reference as a first argument.
[[nodiscard]] inline bool is_variable(const ast::Node& syntax) {
    return syntax.kind == ast::Kind::Name || syntax.kind == ast::Kind::This;
}

/// An `Assign`, or an `Update` if `operation` is an operator.
[[nodiscard]] vm::Node store(TokenKind operation, Span span, vm::Node place, vm::Node source);

} // namespace troupe::rhai
