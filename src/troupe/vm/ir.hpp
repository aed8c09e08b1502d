#pragma once

// The tree that a language compiles to, and that both executors are made from. Control flow is structured. Every node
// gives a value, which is `()` unless said otherwise. Children run left to right unless said otherwise.
//
// A *place* is a `Local`, `Global`, `Self` or `Content`, or any other node as a temporary, under any number of `Field`
// and `Index` nodes. A temporary or a cell expression runs first, then the indices from the root outwards, then any
// arguments; only then is the variable read or changed. Reading a place copies nothing on the way.
//
// The passes over the tree recurse, so keep it under about 2,000 deep.

#include "troupe/base/source_file.hpp"
#include "troupe/vm/operators.hpp"
#include "troupe/vm/value.hpp"

#include <string>
#include <vector>

namespace troupe::vm {

struct Function;
class Overloads;

enum class Kind : std::uint8_t {
    /// `value`, which is a scalar or comes from the program's `Literals`.
    Constant,

    /// The function's variable number `index`. Parameters are the first; each `Let`, loop and `Try` has its own.
    Local,
    /// The instance's variable number `index`. It is `()` until it is assigned.
    Global,
    /// The receiver of a method call, by reference. `UnboundThis` in any other call.
    Self,
    /// [cell] The variable in a cell.
    Content,
    /// [base] Its field named by the string `value`.
    Field,
    /// [base, index]
    Index,

    /// [initial] Declares local `index` until the end of the enclosing `Block`, whose direct child it must be.
    Let,
    /// [place, source] The source runs first.
    Assign,
    /// [place, source] `place binary= source`. The source runs first.
    Update,

    /// [operand] With `unary`.
    Unary,
    /// [left, right] With `binary`.
    Binary,
    /// [operands...] Bools, run until one settles the result.
    And,
    Or,

    /// [content] A new cell.
    NewCell,
    /// [items...]
    NewArray,
    /// [values...] `value` is a literal map whose keys it gets; child i goes in slot i, which is the order in which
    /// keys were added with `Map::at`.
    NewMap,
    /// [parts...] Their text, joined.
    Interpolate,
    /// [cells...] A Fn for `function`, named by the string `value`, with the children as its leading arguments.
    Closure,

    /// [children...] Gives the last one's value.
    Block,
    /// [condition, then, condition, then, ..., otherwise] Always an odd number. Conditions must be Bools.
    If,
    /// [body] or [condition, body]. A loop gives `()` unless a `Break` leaves it. Each turn costs one operation.
    Loop,
    /// [from, to, body] Local `index` counts over Ints; `to` is included if `flag`. Changing the local skips nothing.
    ForRange,
    /// [iterable, body] Local `index` is a copy of each item of a snapshot.
    ForEach,
    /// [result] Leaves the enclosing loop or `Block` that has this `label`.
    Break,
    /// Starts the next turn of the enclosing loop that has this `label`.
    Continue,
    /// [result]
    Return,
    /// [thrown]
    Throw,
    /// [body, handler] The handler finds what was caught in local `index`. Gives the value of whichever ends it.
    Try,

    /// [arguments...] Calls `function`, which has that many parameters. Each call of a script costs one operation.
    Call,
    /// [arguments...] Calls the one of `natives` that fits. With `flag`, the first child is a place, by reference.
    /// `value` is the name; `natives` may be null, which is `FunctionNotFound` with the nearest name.
    CallNative,
    /// [receiver place, arguments...] `value` is the name. Calls the first there is of: a Fn in the receiver's field of
    /// that name; the first of `methods` whose `self_type` is the receiver's or empty; the one of `natives` that fits.
    Method,
    /// [callee, arguments...] Calls a Fn. With `flag`, the first argument is a place, which a native gets by reference.
    CallValue,
    /// [receiver place, arguments...] Calls the receiver if it is a Fn, or else the first argument as its method.
    Apply,
};

struct Node {
    Kind kind = Kind::Constant;
    UnaryOp unary = UnaryOp::Negate;
    BinaryOp binary = BinaryOp::Add;
    bool flag = false;
    /// On the root of a place: changing anything in it is `ConstantModified`.
    bool read_only = false;
    std::uint32_t index = 0;
    /// Names a loop or `Block` for `Break` and `Continue`. 0 is no label.
    std::uint32_t label = 0;
    /// Where an error in this node is shown.
    Span span;
    Value value;
    const Function* function = nullptr;
    const Overloads* natives = nullptr;
    std::vector<const Function*> methods;
    std::vector<Node> children;
};

/// Whether any of them may change its first argument. They may be null.
[[nodiscard]] bool may_mutate(const Overloads* natives);

/// The node at the bottom of a place's `Field` and `Index` nodes.
[[nodiscard]] const Node& root_of(const Node& place);

/// The child of `node` that is a place which `node` may change, or null.
[[nodiscard]] const Node* changed_place(const Node& node);

/// If `place` is the `Content` of a call of a native that `is_variable_cell`: the call that reads the variable.
[[nodiscard]] const Node* host_reader_of(const Node& place);

[[nodiscard]] bool may_change_local(const Node& node, std::uint32_t local);

} // namespace troupe::vm
