#include "troupe/graph/node_kind.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

namespace troupe::graph {
namespace {

using Inputs = std::vector<InputInfo>;
using Outputs = std::vector<OutputInfo>;
using Names = std::vector<std::string_view>;

/// An input of the type of its default.
InputInfo input(std::string_view name, Literal value) {
    const DataType type = type_of(value);
    return {name, type, std::move(value)};
}

InputInfo any(std::string_view name, Literal value = {}) {
    return {name, DataType::Any, std::move(value)};
}

InputInfo setting(InputInfo info) {
    info.is_setting = true;
    return info;
}

NodeKindInfo event(NodeKind kind, std::string_view name, Inputs settings, Outputs outputs, std::string_view summary) {
    return {kind,   name, NodeRole::Event, NodeCategory::Event, std::move(settings), Names{"out"}, std::move(outputs),
            summary};
}

NodeKindInfo control(NodeKind kind, std::string_view name, Inputs inputs, Names exits, Outputs outputs,
                     std::string_view summary) {
    return {kind,
            name,
            NodeRole::Flow,
            NodeCategory::FlowControl,
            std::move(inputs),
            std::move(exits),
            std::move(outputs),
            summary};
}

NodeKindInfo action(NodeKind kind, std::string_view name, Inputs inputs, Outputs outputs, std::string_view summary,
                    NodeCategory category = NodeCategory::Action) {
    return {kind, name, NodeRole::Flow, category, std::move(inputs), Names{"out"}, std::move(outputs), summary};
}

NodeKindInfo pure(NodeKind kind, std::string_view name, NodeCategory category, Inputs inputs, OutputInfo output,
                  std::string_view summary) {
    return {kind, name, NodeRole::Pure, category, std::move(inputs), Names{}, Outputs{output}, summary};
}

std::vector<NodeKindInfo> make_table() {
    using enum NodeKind;
    using Type = DataType;
    using Category = NodeCategory;
    const std::string empty;
    const InputInfo target{"entity", Type::Entity, std::string{"self"}};
    const InputInfo function{.name = "function", .type = Type::String, .is_setting = true, .is_required = true};
    const OutputInfo other{"entity", Type::Entity};
    const OutputInfo any_result{"result", Type::Any};
    const OutputInfo float_result{"result", Type::Float};
    const OutputInfo bool_result{"result", Type::Bool};

    return {
        event(OnStart, "OnStart", {}, {}, "Fires once, in the first frame."),
        event(OnUpdate, "OnUpdate", {}, {{"dt", Type::Float}}, "Fires in every frame."),
        event(OnTimer, "OnTimer", {setting(input("interval", 1.0))}, {}, "Fires every `interval` seconds."),
        event(OnMessage, "OnMessage", {setting(input("channel", empty))},
              {{"message", Type::Any}, {"sender", Type::Entity}}, "Fires for each message on its channel."),
        event(OnInteract, "OnInteract", {}, {other}, "Fires when something interacts with this entity."),
        event(OnEnter, "OnEnter", {}, {other}, "Fires when an overlap with a sensor begins."),
        event(OnExit, "OnExit", {}, {other}, "Fires when an overlap with a sensor ends."),
        event(OnCollision, "OnCollision", {}, {{"self_entity", Type::Entity}, {"other_entity", Type::Entity}},
              "Fires when two solid colliders begin to touch."),

        control(Branch, "Branch", {input("condition", false)}, {"true", "false"}, {}, "Takes one of two paths."),
        control(ForLoop, "ForLoop", {input("start", std::int64_t{0}), input("end", std::int64_t{10})}, {"body", "done"},
                {{"index", Type::Int}}, "Runs `body` for each index from `start` to just below `end`, then `done`."),
        control(Sequence, "Sequence", {},
                {"out_0", "out_1", "out_2", "out_3", "out_4", "out_5", "out_6", "out_7", "out_8", "out_9", "out_10",
                 "out_11", "out_12", "out_13", "out_14", "out_15"},
                {}, "Runs its wired outputs one after another."),
        control(Delay, "Delay", {input("seconds", 1.0)}, {"out"}, {}, "Continues in a new run, some time later."),

        action(SetPosition, "SetPosition", {target, input("position", Vec3{})}, {}, "Sets an entity's local position."),
        action(SetRotation, "SetRotation", {target, input("rotation", Vec3{})}, {},
               "Sets an entity's local rotation: pitch, yaw and roll in degrees."),
        action(PlayAnimation, "PlayAnimation", {target, input("animation", std::string{"idle"})}, {},
               "Starts a clip, without waiting for its end."),
        action(PlaySound, "PlaySound", {input("sound", empty)}, {}, "Plays a sound once, without waiting for its end."),
        action(SpawnEntity, "SpawnEntity", {input("template", empty), input("position", Vec3{})},
               {{"spawned", Type::Entity}}, "Makes a root entity from a prefab, or a bare one."),
        action(DestroyEntity, "DestroyEntity", {target}, {}, "Removes an entity and all below it."),
        action(SendMessage, "SendMessage", {input("channel", empty), any("message")}, {},
               "Sends a message to every script, for the next frame."),
        action(Log, "Log", {any("message", empty)}, {}, "Writes a value to the log."),
        action(Call, "Call",
               {function, any("arg_0"), any("arg_1"), any("arg_2"), any("arg_3"), any("arg_4"), any("arg_5"),
                any("arg_6"), any("arg_7")},
               {any_result}, "Calls a function of the script API."),

        action(SetVariable, "SetVariable", {input("name", empty), any("value")}, {},
               "Stores a value in a variable of this instance.", Category::Variable),
        pure(GetVariable, "GetVariable", Category::Variable, {input("name", empty)}, {"value", Type::Any},
             "The value of a variable, or nil."),

        pure(Add, "Add", Category::Math, {any("a", 0.0), any("b", 0.0)}, any_result, "The sum, or two texts joined."),
        pure(Subtract, "Subtract", Category::Math, {any("a", 0.0), any("b", 0.0)}, any_result, "`a` minus `b`."),
        pure(Multiply, "Multiply", Category::Math, {any("a", 0.0), any("b", 0.0)}, any_result, "The product."),
        pure(Divide, "Divide", Category::Math, {any("a", 0.0), any("b", 1.0)}, any_result,
             "`a` divided by `b`, with its fraction."),
        pure(Lerp, "Lerp", Category::Math, {any("a", 0.0), any("b", 1.0), input("t", 0.5)}, any_result,
             "The point that is `t` of the way from `a` to `b`."),
        pure(Clamp, "Clamp", Category::Math, {input("value", 0.0), input("min", 0.0), input("max", 1.0)}, float_result,
             "`value`, kept between `min` and `max`."),
        pure(RandomRange, "RandomRange", Category::Math, {input("min", 0.0), input("max", 1.0)}, float_result,
             "A random number from `min` to just below `max`."),

        pure(Equal, "Equal", Category::Condition, {any("a"), any("b")}, bool_result, "Whether the two are equal."),
        pure(NotEqual, "NotEqual", Category::Condition, {any("a"), any("b")}, bool_result, "Whether the two differ."),
        pure(Greater, "Greater", Category::Condition, {input("a", 0.0), input("b", 0.0)}, bool_result,
             "Whether `a` is above `b`."),
        pure(Less, "Less", Category::Condition, {input("a", 0.0), input("b", 0.0)}, bool_result,
             "Whether `a` is below `b`."),
        pure(And, "And", Category::Condition, {input("a", false), input("b", false)}, bool_result,
             "Whether both are true."),
        pure(Or, "Or", Category::Condition, {input("a", false), input("b", false)}, bool_result,
             "Whether either is true."),
        pure(Not, "Not", Category::Condition, {input("value", false)}, bool_result, "The opposite."),

        NodeKindInfo{.name = "Unknown"},
    };
}

std::span<const NodeKindInfo> table() {
    static const std::vector<NodeKindInfo> kinds = make_table();
    return kinds;
}

} // namespace

std::span<const NodeKindInfo> node_kinds() {
    return table().first(std::to_underlying(NodeKind::Unknown));
}

const NodeKindInfo& info_of(NodeKind kind) {
    return table()[std::to_underlying(std::min(kind, NodeKind::Unknown))];
}

std::optional<NodeKind> find_node_kind(std::string_view name) {
    const std::span<const NodeKindInfo> kinds = node_kinds();
    const auto found = std::ranges::find(kinds, name, &NodeKindInfo::name);
    return found == kinds.end() ? std::nullopt : std::optional{found->kind};
}

std::string_view name_of(NodeKind kind) {
    return info_of(kind).name;
}

std::string_view name_of(NodeCategory category) {
    constexpr std::array<std::string_view, 6> names{"Event", "Flow Control", "Action", "Variable", "Math", "Condition"};
    return names[std::to_underlying(category)];
}

std::optional<DataType> arithmetic_result(NodeKind kind, DataType a, DataType b) {
    using enum DataType;
    const auto either_is = [&](DataType type) { return a == type || b == type; };
    if (either_is(Any)) return Any;
    if (kind == NodeKind::Add && either_is(String)) return String;
    if (either_is(Bool) || either_is(String) || either_is(Entity) || either_is(Flow)) return std::nullopt;
    if (either_is(Vec3)) return Vec3;
    return either_is(Float) || kind == NodeKind::Divide || kind == NodeKind::Lerp ? Float : Int;
}

} // namespace troupe::graph
