#pragma once

// A declared function as a backend, a checker or a reference sees it. `ScriptApi` makes these.

#include "troupe/script/script_context.hpp"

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
};

enum class ScriptEffect : std::uint8_t { Pure, OwnEntity, ReadsWorld, QueuesCommand };

struct ScriptParameter {
    std::string name;
    ScriptType type = ScriptType::Nil;
};

/// One call of a declared function, over a language's own values. The backend has checked the types of the arguments.
class ScriptCall {
public:
    /// Never asked for by a pure function.
    [[nodiscard]] virtual CommandContext& context() = 0;

    [[nodiscard]] virtual bool bool_at(std::size_t index) = 0;
    [[nodiscard]] virtual std::int64_t int_at(std::size_t index) = 0;
    [[nodiscard]] virtual double float_at(std::size_t index) = 0;
    [[nodiscard]] virtual std::string_view string_at(std::size_t index) = 0;
    [[nodiscard]] virtual Vec3 vec3_at(std::size_t index) = 0;
    [[nodiscard]] virtual Entity entity_at(std::size_t index) = 0;
    [[nodiscard]] virtual ScriptName name_at(std::size_t index) = 0;
    [[nodiscard]] virtual Who who_at(std::size_t index) = 0;

    /// The result is nil unless one of these is called.
    virtual void give_bool(bool result) = 0;
    virtual void give_int(std::int64_t result) = 0;
    virtual void give_float(double result) = 0;
    virtual void give_string(std::string_view result) = 0;
    virtual void give_vec3(Vec3 result) = 0;
    virtual void give_entity(Entity result) = 0;

protected:
    ~ScriptCall() = default;
};

struct ScriptFunction {
    std::string name;
    std::vector<ScriptParameter> parameters;
    ScriptType result = ScriptType::Nil;
    /// Whether it may give nil instead.
    bool result_is_optional = false;
    ScriptEffect effect = ScriptEffect::Pure;
    std::string documentation;
    /// Does its work for a whole group at once, with the same bits; null if it has no such form.
    std::shared_ptr<const vm::LaneForm> lanes;

    /// Call it as `invoke(callable.get(), call)`.
    void (*invoke)(const void* callable, ScriptCall& call) = nullptr;
    std::shared_ptr<const void> callable;
};

} // namespace troupe
