// The methods that change the scene.

#include "troupe/control/methods/assignment.hpp"
#include "troupe/control/methods/call.hpp"
#include "troupe/control/methods/entities.hpp"
#include "troupe/player/json_visitor.hpp"
#include "troupe/reflect/type_info.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

namespace troupe::control {

void run_set(Call& call) {
    refuse_if_recording(call.stage, "set");
    const Scene& scene = call.stage.app().scene();
    const Entity entity = entity_named(scene, call.arguments["entity"].text());
    const Assignment assignment = read_assignment(scene, call.arguments["component"].text(), call.arguments["value"]);
    require(call.stage.set(entity, assignment));

    const TypeInfo& type = *assignment.component;
    call.result.key("entity").string(scene.name_of(entity));
    call.result.key("component").string(type.name);
    player::JsonVisitor visitor{call.result.key("value")};
    if (!scene.read(entity, type.id, [&](const void* value) { type.visit(value, visitor); })) call.result.null();
}

void run_spawn(Call& call) {
    refuse_if_recording(call.stage, "spawn");
    const Scene& scene = call.stage.app().scene();
    const Arguments& arguments = call.arguments;
    Newcomer newcomer{.prefab = std::string{arguments["prefab"].as_string().value_or("Empty")}};
    if (const ron::Value* parent = arguments.find("parent")) newcomer.parent = entity_named(scene, parent->text());
    const auto assign = [&](std::string_view path, const ron::Value* value) {
        if (value != nullptr) newcomer.assignments.push_back(read_assignment(scene, path, *value));
    };
    for (const auto& [path, value] : arguments["components"].entries()) assign(path.text(), &value);
    assign("Transform.translation", arguments.find("position"));
    assign("Node.name", arguments.find("name"));
    const Entity entity = require(call.stage.spawn(newcomer));
    write_entity_members(call.result, call.stage.app(), entity);
}

void run_despawn(Call& call) {
    refuse_if_recording(call.stage, "despawn");
    const Scene& scene = call.stage.app().scene();
    const Entity entity = entity_named(scene, call.arguments["entity"].text());
    const std::size_t count = scene.subtree_of(entity).size();
    require(call.stage.despawn(entity));
    call.result.key("despawned").number(count);
}

void run_undo(Call& call) {
    const std::string label = require(call.stage.undo());
    call.result.key("undone").string(label);
}

void run_redo(Call& call) {
    const std::string label = require(call.stage.redo());
    call.result.key("redone").string(label);
}

void run_save(Call& call) {
    require(call.stage.save());
    call.result.key("saved").string(call.stage.overview().scene);
}

} // namespace troupe::control
