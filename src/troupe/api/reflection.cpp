#include "troupe/api/commands.hpp"
#include "troupe/api/declarations.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/group_lanes.hpp"
#include "troupe/script/reflected_values.hpp"

#include <algorithm>
#include <format>
#include <optional>

namespace troupe::api {
namespace {

/// As it was declared; or as it was given, for the scene to refuse with the nearest real name.
std::string_view declared_name(const Scene& scene, std::string_view component) {
    const TypeInfo* type = scene.types().find_ignoring_case(component);
    return type != nullptr ? type->name : component;
}

/// Refuses a component that is all run-time state, such as a read state: a module keeps it, and scripts only read it.
Outcome check_writable(const Scene& scene, std::string_view component) {
    const TypeInfo* type = scene.types().find_ignoring_case(component);
    const auto is_transient = [](const FieldInfo& field) { return field.options.transient; };
    if (type == nullptr || type->fields.empty() || !std::ranges::all_of(type->fields, is_transient)) return {};
    return std::unexpected{std::format("`{}` is read-only", type->name)};
}

/// Makes a change to components, and takes it back if it spoils the transform.
template <class Change>
Outcome keeping_finite(Scene& scene, Entity entity, const Change& change) {
    const Transform before = *scene.transform(entity);
    Outcome done = change();
    if (!is_finite(before) || is_finite(scene.transform(entity).value_or(before))) return done;
    scene.set_transform(entity, before);
    return not_finite("a transform");
}

void set_field(CommandContext& context, std::string_view function, Who who, std::string_view path, ScriptValue value) {
    script::require_field(path);
    const std::size_t held_bytes = path.size() + value.bytes();
    queue_on(context, function, std::move(who), held_bytes,
             [path = std::string{path}, value = std::move(value)](App& app, Entity entity) {
                 return script::set_reflected(app.scene(), entity, path, value);
             });
}

bool is_color(const ScriptValue& value) {
    return value.as_map()->size() == 4 && value.find("r") != nullptr && value.find("g") != nullptr &&
           value.find("b") != nullptr && value.find("a") != nullptr;
}

void flatten(const ScriptValue::Map& fields, const std::string& prefix, ScriptValue::Map& flat) {
    for (const auto& [key, value] : fields) {
        if (value.kind() == ScriptValue::Kind::Map && !value.as_map()->empty() && !is_color(value)) {
            flatten(*value.as_map(), prefix + key + '.', flat);
        } else {
            flat.emplace(prefix + key, value);
        }
    }
}

/// A component that is written as a list has its indices for fields, and any other plain one the field `value`.
ScriptValue::Map fields_of(const ScriptValue& component) {
    if (const ScriptValue::Map* fields = component.as_map()) return *fields;
    const ScriptValue::List* items = component.as_list();
    if (items == nullptr) return {{"value", component}};
    ScriptValue::Map fields;
    for (const ScriptValue& item : *items) fields.emplace(std::to_string(fields.size()), item);
    return fields;
}

std::optional<ScriptValue::Map> get_component(const WorldContext& world, Entity entity, std::string_view component) {
    const TypeInfo* type = world.scene().types().find_ignoring_case(component);
    ScriptValue whole;
    const auto look = [&](const void* object) { whole = script::reflected_value(*type, object); };
    if (type == nullptr || !world.scene().read(entity, type->id, look)) return std::nullopt;
    world.charge(whole.bytes() / bytes_per_operation);
    ScriptValue::Map flat;
    flatten(fields_of(whole), {}, flat);
    return flat;
}

std::vector<std::string_view> get_components(const WorldContext& world, Entity entity) {
    std::vector<std::string_view> names;
    for (const TypeInfo* type : world.scene().components_of(entity)) names.emplace_back(type->name);
    std::ranges::sort(names);
    return names;
}

bool has_component(const WorldContext& world, Entity entity, std::string_view component) {
    const TypeInfo* type = world.scene().types().find_ignoring_case(component);
    return type != nullptr && world.scene().has(entity, type->id);
}

void add_component(CommandContext& context, Who who, std::string_view type) {
    queue_on(context, "add_component", std::move(who), type.size(),
             [type = std::string{type}](App& app, Entity entity) -> Outcome {
                 Scene& scene = app.scene();
                 const TypeInfo* info = scene.types().find_ignoring_case(type);
                 if (info != nullptr && !info->addable && !scene.has(entity, info->id)) {
                     if (Outcome writable = check_writable(scene, type); !writable) return writable;
                     return refusal({.message = std::format("`{}` is not addable", info->name),
                                     .hint = "give its value with `set_component`"});
                 }
                 return outcome_of(scene.add_component(entity, declared_name(scene, type)));
             });
}

void set_component(CommandContext& context, Who who, std::string_view type, std::string_view ron) {
    queue_on(context, "set_component", std::move(who), type.size() + ron.size(),
             [type = std::string{type}, ron = std::string{ron}](App& app, Entity entity) {
                 Scene& scene = app.scene();
                 if (Outcome writable = check_writable(scene, type); !writable) return writable;
                 return keeping_finite(scene, entity, [&] {
                     return outcome_of(scene.set_component(entity, declared_name(scene, type), ron));
                 });
             });
}

void remove_component(CommandContext& context, Who who, std::string_view type) {
    queue_on(context, "remove_component", std::move(who), type.size(),
             [type = std::string{type}](App& app, Entity entity) {
                 if (Outcome writable = check_writable(app.scene(), type); !writable) return writable;
                 return outcome_of(app.scene().remove_component(entity, declared_name(app.scene(), type)));
             });
}

void get_in_lanes(vm::LaneHost& host, std::span<const vm::Value> arguments, vm::Mask& rows,
                  std::span<vm::Value> answers) {
    script::GroupLanes::of(host).fields().get(arguments[0], rows, answers);
}

void has_in_lanes(vm::LaneHost& host, std::span<const vm::Value> arguments, vm::Mask& rows,
                  std::span<vm::Value> answers) {
    script::GroupLanes::of(host).fields().has(arguments[0], rows, answers);
}

void set_in_lanes(vm::LaneCall& call) {
    script::GroupLanes::of(call).fields().set(call);
}

void declare_fields(ScriptApi& api) {
    api.function("get", {"path:field"}, "This entity's value at `Component.field[.more]` when the pass began, or nil.",
                 [](const WorldContext& world, std::string_view path) { return world.get(world.entity(), path); },
                 {.shortcut = get_in_lanes});
    api.function("get_on", {"who", "path:field"},
                 "An entity's value at `Component.field[.more]` when the pass began, or nil.",
                 [](const WorldContext& world, const Who& who, std::string_view path) {
                     return world.get(resolve(world.scene(), who), path);
                 });
    api.function("set", {"path:field", "value:field_value"}, "Writes one field of a component that this entity has.",
                 [](CommandContext& context, std::string_view path, ScriptValue value) {
                     set_field(context, "set", Who{context.entity()}, path, std::move(value));
                 },
                 {{vm::any_lane_type, vm::any_lane_type}, vm::Type::Unit, vm::scalar_kernel(set_in_lanes)});
    api.function("set_on", {"who", "path:field", "value:field_value"},
                 "Writes one field of a component that an entity has.",
                 [](CommandContext& context, Who who, std::string_view path, ScriptValue value) {
                     set_field(context, "set_on", std::move(who), path, std::move(value));
                 });
}

void declare_queries(ScriptApi& api) {
    api.function(
        "get_component", {"type:component"},
        "The fields of this entity's component, nested ones under dotted keys, or nil.",
        [](const WorldContext& world, std::string_view type) { return get_component(world, world.entity(), type); });
    api.function("get_component_on", {"who", "type:component"},
                 "The fields of an entity's component, nested ones under dotted keys, or nil.",
                 [](const WorldContext& world, const Who& who, std::string_view type) {
                     return get_component(world, resolve(world.scene(), who), type);
                 });
    api.function("get_components", {}, "The names of this entity's components, sorted.",
                 [](const WorldContext& world) { return get_components(world, world.entity()); });
    api.function(
        "get_components_on", {"who"}, "The names of an entity's components, sorted.",
        [](const WorldContext& world, const Who& who) { return get_components(world, resolve(world.scene(), who)); });
    api.function(
        "has_component", {"type:component"}, "Whether this entity has that component.",
        [](const WorldContext& world, std::string_view type) { return has_component(world, world.entity(), type); },
        {.shortcut = has_in_lanes});
    api.function("has_component_on", {"who", "type:component"}, "Whether an entity is alive and has that component.",
                 [](const WorldContext& world, const Who& who, std::string_view type) {
                     return has_component(world, resolve(world.scene(), who), type);
                 });
}

} // namespace

void declare_reflection(ScriptApi& api) {
    api.section("Reflection");
    declare_fields(api);
    declare_queries(api);
    api.function("add_component", {"who", "type:component"},
                 "Adds a component with default values, if it is addable and absent.", add_component);
    api.function("set_component", {"who", "type:component", "ron:component_ron"},
                 "Makes the RON text the component's whole value.", set_component);
    api.function("remove_component", {"who", "type:component"}, "Removes a component, if it is there.",
                 remove_component);
}

} // namespace troupe::api
