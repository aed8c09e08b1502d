#include "troupe/editor/actions/asset_use.hpp"

#include "troupe/assets/asset_codec.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/base/file.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/base/text.hpp"
#include "troupe/editor/actions/step.hpp"
#include "troupe/script/script.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/prefab.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/world_space.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <sstream>

namespace troupe::editor {
namespace {

/// The prefab's own translation is an offset from the point.
Outcome<> move_to_point(SceneEdits& edits, Entity entity, Vec3 point) {
    const Scene& scene = edits.app().scene();
    const std::optional<Vec3> local = parent_frame(scene, entity).space.to_local(point);
    if (!local) return {};
    const auto tidy = [](float length) { return (std::round(length * 100) / 100) + 0.0F; };
    Transform transform = *scene.transform(entity);
    transform.translation = transform.translation + Vec3{tidy(local->x), tidy(local->y), tidy(local->z)};
    return edits.set_transform(entity, transform);
}

/// A new entity named after a file, with a component that has those fields.
Outcome<Entity> add_for_file(Workspace& workspace, std::string_view path, const AssetDrop& drop,
                             std::string_view component, std::vector<ron::Entry> fields) {
    SceneEdits& edits = workspace.edits();
    const TypeInfo* type = edits.app().types().find(component);
    if (type == nullptr)
        return std::unexpected{Diagnostic{.message = std::format("this build has no `{}`", component)}};
    return add_prefab(workspace, "Empty", drop.place, drop.position).and_then([&](Entity entity) {
        Outcome<> done =
            edits.rename(entity, stem_of(path)).and_then([&] { return edits.add_component(entity, *type); });
        for (const ron::Entry& field : fields) {
            if (done) done = edits.set(entity, *type, field.key.text(), field.value);
        }
        return done.transform([entity] { return entity; });
    });
}

/// In `Script` if that is free, and otherwise at the end of `Scripts`.
Outcome<> attach_script(SceneEdits& edits, Entity entity, const ron::Value& source) {
    const Scene& scene = edits.app().scene();
    const auto* first = scene.get<Script>(entity);
    const bool is_first = first == nullptr || first->source.empty();
    const TypeInfo& type = *scene.types().find(is_first ? typeid(Script) : typeid(Scripts));
    if (!scene.has(entity, type.id)) {
        if (Outcome<> added = edits.add_component(entity, type); !added) return added;
    }
    if (is_first) return edits.set(entity, type, "source", source);
    const ron::Value held = type.to_value(scene.get<Scripts>(entity), {.saved_only = true});
    std::vector<ron::Value> list{std::from_range, held.items()};
    list.push_back(ron::Value::structure({{ron::Value::identifier("source"), source}}));
    return edits.set(entity, type, "", ron::Value::list(std::move(list)));
}

Outcome<Entity> drop_prefab(Workspace& workspace, std::string_view path, const AssetDrop& drop) {
    for (const Prefab* prefab : workspace.app().prefabs().list()) {
        if (prefab_file(workspace.app(), prefab->name) != path) continue;
        return add_prefab(workspace, std::string{prefab->name}, drop.place, drop.position);
    }
    return std::unexpected{Diagnostic{.message = std::format("`{}` did not load", path), .hint = "see the Console"}};
}

Outcome<Entity> drop_script(Workspace& workspace, std::string_view path, const AssetDrop& drop) {
    const Outcome<ron::Value> source = reference_value(workspace.files(), path);
    if (!source) return std::unexpected{source.error()};
    const auto field = [](std::string_view name, ron::Value value) {
        return ron::Entry{ron::Value::identifier(name), std::move(value)};
    };
    if (is_script_object_file(path)) {
        return add_for_file(
            workspace, path, drop, "ScriptObject",
            {field("script_url", *source), field("class_name", ron::Value::string(class_name_for(workspace, path)))});
    }
    if (!drop.target) return add_for_file(workspace, path, drop, "Script", {field("source", *source)});
    return attach_script(workspace.edits(), drop.target, *source).transform([&] { return drop.target; });
}

} // namespace

Outcome<Entity> add_prefab(Workspace& workspace, std::string_view prefab, Place place, std::optional<Vec3> position) {
    SceneEdits& edits = workspace.edits();
    return in_one_step(edits, std::format("Add {}", prefab), [&] {
        return edits.add(prefab, place).and_then([&](Entity entity) {
            return (position ? move_to_point(edits, entity, *position) : Outcome<>{}).transform([&] {
                workspace.selection().set(entity);
                return entity;
            });
        });
    });
}

std::string_view prefab_file(const App& app, std::string_view prefab) {
    const Prefab* found = app.prefabs().find(prefab);
    return found != nullptr && found->origin.file ? found->origin.file->name() : std::string_view{};
}

Outcome<ron::Value> reference_value(ProjectFiles& files, std::string_view path) {
    if (path.empty()) return ron::Value::string("");
    return files.reference_to(path).transform([](const UntypedAssetRef& reference) {
        return ron::build([&](ron::Visitor& visitor) { detail::write_asset_ref(reference, visitor); });
    });
}

std::string class_name_for(const Workspace& workspace, std::string_view path) {
    const std::string stem = stem_of(path);
    std::istringstream text{read_file(workspace.root() / path, Limits{}.script_bytes).value_or("")};
    std::vector<std::string> names;
    bool is_exported = false;
    for (std::string word; text >> word; is_exported = word.ends_with("export") || (is_exported && word == "default")) {
        if (!is_exported || word != "class" || !(text >> word)) continue;
        word.resize(std::min(word.find('{'), word.size()));
        if (!word.empty() && word != "extends") names.push_back(word);
    }
    const auto namesake = std::ranges::find(names, ascii_lower(stem), ascii_lower);
    return namesake != names.end() ? *namesake : names.empty() ? stem : names.back();
}

std::optional<std::string> dragged_asset() {
    const ImGuiPayload* dragged = ImGui::GetDragDropPayload();
    if (dragged == nullptr || !dragged->IsDataType(asset_payload)) return std::nullopt;
    return std::string{static_cast<const char*>(dragged->Data), static_cast<std::size_t>(dragged->DataSize)};
}

bool is_droppable(std::string_view path) {
    const AssetKind kind = kind_of(path);
    return kind == AssetKind::Prefab || kind == AssetKind::Model || kind == AssetKind::Script;
}

Outcome<> drop_asset(Workspace& workspace, std::string_view path, const AssetDrop& drop) {
    const Outcome<Entity> entity = in_one_step(workspace.edits(), std::format("Add {}", stem_of(path)), [&] {
        if (kind_of(path) == AssetKind::Prefab) return drop_prefab(workspace, path, drop);
        if (kind_of(path) == AssetKind::Script) return drop_script(workspace, path, drop);
        return reference_value(workspace.files(), path).and_then([&](const ron::Value& model) {
            return add_for_file(workspace, path, drop, "MeshRenderer", {{ron::Value::identifier("mesh"), model}});
        });
    });
    return entity.transform([&](Entity changed) { workspace.selection().set(changed); });
}

} // namespace troupe::editor
