#include "troupe/player/script_objects.hpp"

#if TROUPE_HAS_OBJECTS
#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/urls.hpp"
#include "troupe/objects/check_module.hpp"
#include "troupe/objects/object_summary.hpp"
#include "troupe/objects/script_object_module.hpp"
#include "troupe/player/json_writer.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/world_space.hpp"

#include <filesystem>
#endif

namespace troupe::player {

bool has_script_objects() {
    return TROUPE_HAS_OBJECTS != 0;
}

#if TROUPE_HAS_OBJECTS

std::expected<std::function<void(Entity)>, Diagnostic>
lone_script_object(App& app, const std::string& path, const std::optional<std::string>& class_name) {
    const ScriptObject component{.script_url = path, .class_name = class_name.value_or(stem_of(path))};
    if (component.class_name.empty()) return std::unexpected{Diagnostic{.message = "`--class` needs a name"}};
    const AssetHandle<ScriptObjectAsset> asset = app.resource<AssetServer>()->load(component.script_url);
    if (!asset) return std::unexpected{*asset.error()};
    return [&app, component](Entity entity) { app.scene().insert(entity, component); };
}

void write_script_object(JsonWriter& json, const App& app, Entity entity) {
    const auto* objects = app.resource<ScriptObjectSystem>();
    const ObjectTree* tree = objects != nullptr ? objects->tree_of(entity) : nullptr;
    if (tree == nullptr) return;
    const Scene& scene = app.scene();
    const ObjectSummary summary = summarize(*tree, parent_frame(scene, entity).space.child(*scene.transform(entity)));
    json.key("object").begin_object();
    json.key("meshes").number(summary.meshes);
    json.key("lines").number(summary.lines);
    json.key("points").number(summary.points);
    json.key("vertices").number(summary.vertices);
    json.key("triangles").number(summary.triangles);
    json.key("lights").number(summary.lights);
    json.key("bounds");
    if (summary.bounds) {
        json.begin_object();
        for (const auto& [key, corner] :
             {std::pair{"min", summary.bounds->min}, std::pair{"max", summary.bounds->max}}) {
            json.key(key).begin_array();
            for (const float part : {corner.x, corner.y, corner.z}) json.number(part);
            json.end();
        }
        json.end();
    } else {
        json.null();
    }
    json.end();
}

void update_script_objects(App& app) {
    if (auto* objects = app.resource<ScriptObjectSystem>()) objects->update();
}

std::uint64_t script_objects_revision(const App& app) {
    std::uint64_t sum = 0;
    if (const auto* objects = app.resource<ScriptObjectSystem>()) {
        objects->each_visible([&](Entity /*entity*/, const ObjectTree& tree) { sum += tree.version; });
    }
    return sum;
}

std::vector<std::string> script_object_files(App& app) {
    std::vector<std::string> paths;
    app.scene().each<const ScriptObject>([&](Entity /*entity*/, const ScriptObject& object) {
        if (object.script_url.empty()) return;
        AssetServer& assets = *app.resource<AssetServer>();
        paths.push_back(path_of_url(assets.database(), assets.load(object.script_url).path()));
    });
    return paths;
}

Diagnostics check_script_object(App& app, const std::string& path, CheckDepth depth) {
    return check_module(*app.resource<AssetServer>(), app.limits(), path, depth);
}

#else

namespace {

Diagnostic no_backend(const std::string& path) {
    return {.code = "NoBackend", .message = "this build of Troupe has no script objects", .file = path};
}

} // namespace

std::expected<std::function<void(Entity)>, Diagnostic>
lone_script_object(App& /*app*/, const std::string& path, const std::optional<std::string>& /*class_name*/) {
    return std::unexpected{no_backend(path)};
}

void write_script_object(JsonWriter& /*json*/, const App& /*app*/, Entity /*entity*/) {}

void update_script_objects(App& /*app*/) {}

std::uint64_t script_objects_revision(const App& /*app*/) {
    return 0;
}

std::vector<std::string> script_object_files(App& /*app*/) {
    return {};
}

Diagnostics check_script_object(App& /*app*/, const std::string& path, CheckDepth /*depth*/) {
    return {no_backend(path)};
}

#endif

} // namespace troupe::player
