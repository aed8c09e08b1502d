#pragma once

// A declared function as a backend, a checker or a reference sees it. `ScriptApi` makes these.

#include "troupe/script/script_context.hpp"
#include "troupe/script/script_value.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

namespace vm {
struct LaneForm;
} // namespace vm

enum class ScriptType : std::uint8_t {
    Nil,
    Bool,
    Int,
    /// An integer serves too.
    Float,
    String,
    /// So does a map with `x`, `y` and `z`.
    Vec3,
    Entity,
    /// See `ScriptName`.
    Name,
    /// See `Who`.
    Who,
    List,
    Map,
    /// Whatever a `ScriptValue` can hold.
    Any,
    /// Two results in Lua, and an array of two in Rhai.
    Pair,
};

/// As the reference writes it: "float", "Vec3", "who".
[[nodiscard]] std::string_view name_of(ScriptType type);

/// The context that a function takes, if any: each can do all that those before it can.
enum class ScriptEffect : std::uint8_t { Pure, ReadsGame, OwnEntity, QueuesCommand, ReadsWorld };

struct ScriptParameter {
    std::string name;
    ScriptType type = ScriptType::Nil;
    /// It may be nil, or left out with all that follow it.
    bool is_optional = false;
    /// What it then stands for, as the reference shows it; may be empty.
    std::string default_text;
    /// What a literal that is given for it must be, such as `component`; see `ScriptApi::function`. May be empty.
    std::string subject;
};

/// One call of a declared function, over a language's own values. The backend has checked the types of the arguments.
class ScriptCall {
public:
    /// Never asked for by a pure function.
    [[nodiscard]] virtual WorldContext& context() = 0;

    [[nodiscard]] virtual bool is_nil_at(std::size_t index) = 0;
    [[nodiscard]] virtual bool bool_at(std::size_t index) = 0;
    [[nodiscard]] virtual std::int64_t int_at(std::size_t index) = 0;
    [[nodiscard]] virtual double float_at(std::size_t index) = 0;
    [[nodiscard]] virtual std::string_view string_at(std::size_t index) = 0;
    [[nodiscard]] virtual Vec3 vec3_at(std::size_t index) = 0;
    [[nodiscard]] virtual Entity entity_at(std::size_t index) = 0;
    [[nodiscard]] virtual ScriptName name_at(std::size_t index) = 0;
    [[nodiscard]] virtual Who who_at(std::size_t index) = 0;
    /// A copy, which is charged for. It fails for a function or the like, and past `nesting` or `value_bytes`.
    [[nodiscard]] virtual ScriptValue value_at(std::size_t index) = 0;

    /// The result is nil unless one of these is called.
    virtual void give_bool(bool result) = 0;
    virtual void give_int(std::int64_t result) = 0;
    virtual void give_float(double result) = 0;
    virtual void give_string(std::string_view result) = 0;
    virtual void give_vec3(Vec3 result) = 0;
    virtual void give_entity(Entity result) = 0;
    virtual void give_value(const ScriptValue& result) = 0;
    virtual void give_pair(const ScriptValue& first, const ScriptValue& second) = 0;

protected:
    ~ScriptCall() = default;
};

/// A context global is one of these too, with no parameters.
struct ScriptFunction {
    std::string name;
    std::vector<ScriptParameter> parameters;
    ScriptType result = ScriptType::Nil;
    /// Whether it may give nil instead.
    bool result_is_optional = false;
    ScriptEffect effect = ScriptEffect::Pure;
    /// It is pure or takes its context as `const`, so a call may be repeated or thrown away.
    bool is_read_only = true;
    /// It was declared by `ScriptApi::action`.
    bool is_action = false;
    /// It was declared by `ScriptApi::absent`, and only fails, with its `documentation` as the message.
    bool is_absent = false;
    std::string documentation;
    /// The heading that the reference lists it under.
    std::string section;
    /// The name of the extension that declared it.
    std::string extension;
    /// Does its work for a whole group at once, with the same bits; null if it has no such form.
    std::shared_ptr<const vm::LaneForm> lanes;

    void operator()(ScriptCall& call) const { invoke(*this, call); }

    void (*invoke)(const ScriptFunction& function, ScriptCall& call) = nullptr;
    std::shared_ptr<const void> callable;
};

} // namespace troupe
