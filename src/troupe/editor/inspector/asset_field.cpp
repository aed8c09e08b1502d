#include "troupe/editor/inspector/asset_field.hpp"

#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/editor/actions/asset_use.hpp"
#include "troupe/editor/ui/dialogs.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/picker.hpp"
#include "troupe/editor/ui/symbols.hpp"
#include "troupe/editor/ui/wording.hpp"
#include "troupe/script/script.hpp"

#include <algorithm>

namespace troupe::editor {
namespace {

/// No file has either path.
constexpr std::string_view no_file = "/None";
constexpr std::string_view new_file = "/New";

bool runs_as_script(const Field& field) {
    return field.type.id == typeid(AssetRef<ScriptAsset>);
}

bool fits_field(const Field& field, AssetKind kind, std::string_view path) {
    // A model has clips in it.
    if (kind == AssetKind::Animation && kind_of(path) == AssetKind::Model) return true;
    return kind_of(path) == kind && (kind != AssetKind::Script || is_script_object_file(path) != runs_as_script(field));
}

std::vector<ui::Choice> file_choices(ProjectFiles& files, const Field& field, AssetKind kind) {
    // Elsewhere in a project, scripts are tests and tools.
    const bool has_folder = kind == AssetKind::Script && std::ranges::contains(files.folders(), folder_of(kind));
    std::vector<ui::Choice> choices{{.value = std::string{no_file}, .label = "None", .icon = icon::x}};
    for (const AssetRecord& asset : files.assets()) {
        if (!fits_field(field, kind, asset.path) || (has_folder && !is_under(asset.path, folder_of(kind)))) continue;
        choices.push_back({.value = asset.path,
                           .label = std::string{file_name_in(asset.path)},
                           .detail = std::string{folder_in(asset.path)},
                           .icon = symbol_of_file(asset.path).icon});
    }
    if (runs_as_script(field)) choices.push_back({.value = std::string{new_file}, .label = "New…", .icon = icon::plus});
    return choices;
}

std::optional<std::string> file_dropped(const Field& field, AssetKind kind) {
    const std::optional<std::string> path = dragged_asset();
    if (!path || !fits_field(field, kind, *path) || !ImGui::BeginDragDropTarget()) return std::nullopt;
    const bool dropped = ImGui::AcceptDragDropPayload(asset_payload) != nullptr;
    ImGui::EndDragDropTarget();
    return dropped ? path : std::nullopt;
}

void ask_for_new_script(ComponentForm& form, const Field& field) {
    auto create = [&workspace = form.context().workspace, entity = form.entity(), component = &form.component(),
                   path = field.path, world = &form.context().workspace.edits()](const std::string& file) -> Outcome<> {
        if (kind_of(file) != AssetKind::Script || is_script_object_file(file)) {
            return std::unexpected{Diagnostic{.message = "a script's name ends in .rhai, .lua or .graph"}};
        }
        // The game may have quit meanwhile, and taken the component's type with it.
        if (&workspace.edits() != world) return workspace.files().create_file(file);
        return workspace.files()
            .create_file(file)
            .and_then([&] { return reference_value(workspace.files(), file); })
            .and_then([&](const ron::Value& source) { return world->set(entity, *component, path, source); });
    };
    form.context().dialogs.ask({.title = "New script",
                                .body = "Its extension picks the language: .rhai, .lua or .graph.",
                                .text = "scripts/untitled.rhai",
                                .answers = {{"Create", std::move(create), ui::Tone::Primary}}});
}

void choose_file(ComponentForm& form, const Field& field, std::string_view path) {
    if (path == new_file) return ask_for_new_script(form, field);
    if (path == no_file) path = {};
    if (path.empty() && field.type.kind == TypeKind::Optional) return form.set(field.path, ron::Value::none());
    Outcome<ron::Value> reference = reference_value(form.context().workspace.files(), path);
    if (form.context().succeeded(reference)) form.set(field.path, std::move(*reference));
}

} // namespace

void draw_asset_field(ComponentForm& form, const Field& field, AssetKind kind) {
    ProjectFiles& files = form.context().workspace.files();
    const UntypedAssetRef reference = parse_asset_ref(field.type.to_value(field.object)).value_or(UntypedAssetRef{});
    const std::string path = reference.empty() ? "" : files.locate(reference);
    const bool exists = std::ranges::binary_search(files.assets(), path, {}, &AssetRecord::path);

    if (exists) ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - px(4));
    const bool clicked = path.empty() ? ui::choice_button(field.path, "None", nullptr, palette::faint)
                                      : ui::choice_button(field.path, file_name_in(path), symbol_of_file(path).icon,
                                                          exists ? palette::text : palette::error);
    ui::tooltip(exists || path.empty() ? path : path + " is missing");
    std::optional<std::string> chosen = file_dropped(field, kind);
    const ui::Scope scope{field.path};
    if (clicked) ui::open_below("files");
    if (exists && ui::row_button(icon::external_link, "Open")) form.context().open_file(path, 0);
    if (auto picked = ui::picker("files", "Search files", [&] { return file_choices(files, field, kind); })) {
        chosen = std::move(picked);
    }
    if (chosen) choose_file(form, field, *chosen);
}

} // namespace troupe::editor
