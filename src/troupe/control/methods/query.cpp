#include "troupe/control/methods/call.hpp"
#include "troupe/control/methods/entities.hpp"
#include "troupe/control/methods/script_files.hpp"
#include "troupe/player/report.hpp"
#include "troupe/reflect/type_info.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <ranges>

namespace troupe::control {
namespace {

std::vector<Entity> entities_running(App& app, std::string_view script) {
    std::vector<ScriptFile> files = script_files_of(app);
    const auto file = std::ranges::find_if(files, [&](const ScriptFile& each) {
        return each.path == script || std::filesystem::path{each.path}.filename() == script;
    });
    if (file != files.end()) return std::move(file->entities);
    const auto paths = files | std::views::transform(&ScriptFile::path);
    throw Failure{ErrorCode::InvalidParams,
                  no_such("script in the scene", script, std::vector<std::string_view>(paths.begin(), paths.end()))};
}

std::vector<Entity> entities_asked_for(App& app, const Arguments& arguments) {
    const Scene& scene = app.scene();
    const ron::Value* name = arguments.find("entity");
    std::vector<Entity> found = name != nullptr ? entities_named(scene, name->text()) : scene.entities();
    if (const ron::Value* component = arguments.find("component")) {
        const TypeInfo& type = component_named(scene, component->text());
        std::erase_if(found, [&](Entity entity) { return !scene.has(entity, type.id); });
    }
    if (const ron::Value* script = arguments.find("script")) {
        std::vector<Entity> running = entities_running(app, script->text());
        std::ranges::sort(running);
        std::erase_if(found, [&](Entity entity) { return !std::ranges::binary_search(running, entity); });
    }
    return found;
}

} // namespace

void run_query(Call& call) {
    App& app = call.stage.app();
    const std::vector<Entity> found = entities_asked_for(app, call.arguments);
    const auto count = [&](std::string_view name, std::uint64_t usual) {
        const std::uint64_t given = call.arguments[name].as_unsigned().value_or(usual);
        return static_cast<std::ptrdiff_t>(std::min<std::uint64_t>(given, found.size()));
    };
    JsonWriter& json = call.result;
    write_progress(json, call.stage);
    json.key("total").number(found.size());
    json.key("entities").begin_array();
    for (const Entity entity : found | std::views::drop(count("offset", 0)) | std::views::take(count("limit", 100))) {
        json.begin_object();
        write_entity_members(json, app, entity);
        json.end();
    }
    json.end();
    player::write_shared(json.key("shared"), app);
    player::write_drawn_text(json.key("text"), app);
}

} // namespace troupe::control
