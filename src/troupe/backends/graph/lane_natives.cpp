#include "troupe/backends/graph/lane_natives.hpp"

#include "troupe/backends/graph/actions.hpp"
#include "troupe/backends/graph/declared_call.hpp"
#include "troupe/graph/run/builtins.hpp"
#include "troupe/graph/run/vm_values.hpp"
#include "troupe/script/group_lanes.hpp"
#include "troupe/script/rotations.hpp"

#include <array>
#include <limits>
#include <utility>

namespace troupe::graph {
namespace {

using script::GroupLanes;
using script::TransformPart;
using vm::Type;

// These three do not go through the functions of like names, which an extension may have replaced.

void set_position_in_lanes(vm::LaneCall& call) {
    const vm::Lanes<Vec3> position = call.operand<Vec3>(0);
    GroupLanes::of(call).edit<TransformPart::Translation>(
        call, [&](std::size_t lane, Vec3 /*old*/) { return position[lane]; });
}

void set_rotation_in_lanes(vm::LaneCall& call) {
    const vm::Lanes<Vec3> degrees = call.operand<Vec3>(0);
    GroupLanes::of(call).edit<TransformPart::Rotation>(call, [&](std::size_t lane, Quat /*old*/) {
        auto [q, ok] = from_euler_near(degrees[lane]);
        // A NaN leaves the lane to the interpreter.
        return Quat{q.x, q.y, q.z, ok ? q.w : std::numeric_limits<float>::quiet_NaN()};
    });
}

void draw_in_lanes(vm::LaneCall& call) {
    const vm::Lanes<double> result = call.operand<double>(0);
    GroupLanes::of(call).draw_random(
        call, [&](std::size_t lane, std::uint64_t bits) { result.set(lane, EntityContext::unit_interval(bits)); });
}

std::optional<vm::LaneForm> own_lane_form(const vm::Native& general) {
    if (general.name == builtin::random) return vm::LaneForm{{}, Type::Float, vm::lane_kernels<draw_in_lanes>()};
    if (general.parameters.size() != 1) return std::nullopt;
    if (find_action(general.name) == NodeKind::SetPosition) {
        return vm::LaneForm{{Type::Vec3}, Type::Unit, vm::lane_kernels<set_position_in_lanes>()};
    }
    if (find_action(general.name) == NodeKind::SetRotation) {
        return vm::LaneForm{{Type::Vec3}, Type::Unit, vm::lane_kernels<set_rotation_in_lanes>()};
    }
    return std::nullopt;
}

/// Nothing if it takes no value of a graph.
std::optional<vm::TypeSet> types_taken(const ScriptParameter& parameter) {
    constexpr std::array<std::pair<DataType, Type>, 7> types{{{DataType::Any, Type::Unit},
                                                              {DataType::Bool, Type::Bool},
                                                              {DataType::Int, Type::Int},
                                                              {DataType::Float, Type::Float},
                                                              {DataType::String, Type::String},
                                                              {DataType::Vec3, Type::Vec3},
                                                              {DataType::Entity, Type::Entity}}};
    std::optional<vm::TypeSet> taken;
    for (const auto& [ours, theirs] : types) {
        if (takes(parameter, ours)) taken = taken.value_or(theirs) | theirs;
    }
    return taken;
}

/// What a graph gets, which has no lists or maps. Nothing if it varies. A lane that gets something else drops out.
std::optional<Type> result_type(const ScriptFunction& function) {
    if (function.result_is_optional) return std::nullopt;
    switch (function.result) {
    case ScriptType::Bool: return Type::Bool;
    case ScriptType::Int: return Type::Int;
    case ScriptType::Float: return Type::Float;
    case ScriptType::String: return Type::String;
    case ScriptType::Vec3: return Type::Vec3;
    case ScriptType::Entity: return Type::Entity;
    case ScriptType::Any: return std::nullopt;
    default: return Type::Unit;
    }
}

vm::Value read_for_lane(const vm::Call& call, vm::Host& host, std::size_t row) {
    const auto& function = *static_cast<const ScriptFunction*>(call.native.data.get());
    const std::size_t count = function.parameters.size();
    std::array<Value, most_arguments> args;
    for (std::size_t index = 0; index < count; ++index) args.at(index) = from_vm(call[index]);
    const auto context = [&]() -> WorldContext& { return static_cast<LaneReader&>(host).peek(row); };
    return to_vm(call.machine.heap(), call_declared(function, std::span{args}.first(count), context));
}

/// Adds one for a form that lanes cannot use too, since it hides those before it.
void link_form(vm::Natives& natives, vm::Native native, const ScriptBindings::Function& function) {
    for (std::size_t index = 0; index < native.parameters.size(); ++index) {
        const std::optional<vm::TypeSet> types = types_taken(function->parameters[index]);
        if (!types) return;
        native.parameters[index].types = *types;
    }
    native.data = function;
    // A graph's values of any type are not a script's: they would have to be converted. And staged writes keep their
    // place among commands only where one hook call is an entity's last in a pass.
    const vm::LaneForm* form = function->effect != ScriptEffect::QueuesCommand ? function->lanes.get() : nullptr;
    if (form != nullptr && form->shortcut == nullptr && !std::ranges::contains(form->parameters, vm::any_lane_type)) {
        native.lanes = *form;
    }
    if (function->is_read_only && !function->is_absent) {
        native.reading = {.run = read_for_lane,
                          .is_alike = function->effect <= ScriptEffect::ReadsGame,
                          .result = result_type(*function)};
    }
    natives.add(std::move(native));
}

} // namespace

void link_lane_natives(vm::Natives& natives, const vm::Native& general, const FunctionIndex& functions) {
    if (std::optional<vm::LaneForm> form = own_lane_form(general)) {
        vm::Native native = general;
        for (vm::Parameter& parameter : native.parameters) parameter.types = Type::Vec3;
        native.lanes = std::move(form);
        natives.add(std::move(native));
    } else if (!find_action(general.name)) {
        for (const ScriptBindings::Function& function : functions.named(general.name)) {
            if (function->parameters.size() == general.parameters.size()) link_form(natives, general, function);
        }
    }
}

} // namespace troupe::graph
