#include "troupe/editor/inspector/inspector_panel.hpp"

#include "troupe/editor/actions/asset_use.hpp"
#include "troupe/editor/actions/step.hpp"
#include "troupe/editor/ui/commands.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/picker.hpp"
#include "troupe/editor/ui/problems.hpp"
#include "troupe/editor/ui/symbols.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"
#include "troupe/player/counts.hpp"
#include "troupe/reflect/object.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <format>
#include <utility>

namespace troupe::editor {
namespace {

/// Of a larger selection, only so many are asked which components they have.
constexpr std::size_t most_compared = 1'000;

bool all_have(const Scene& scene, const Selection& selection, const TypeInfo& type) {
    const std::span<const Entity> entities = selection.entities();
    return std::ranges::all_of(entities.first(std::min(entities.size(), most_compared)),
                               [&](Entity entity) { return scene.has(entity, type.id); });
}

bool is_read_state(const TypeInfo& type) {
    return !type.fields.empty() &&
           std::ranges::all_of(type.fields, [](const FieldInfo& field) { return field.options.transient; });
}

/// True if its fields are to be drawn. A right click or its button opens the popup `menu`.
bool component_header(const TypeInfo& type) {
    ImGui::Dummy({0, px(2)});
    const float button_width = ImGui::GetFrameHeight() + px(4);
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 max{min.x + ImGui::GetContentRegionAvail().x, min.y + px(28)};
    ImGui::GetWindowDrawList()->AddRectFilled({min.x - px(4), min.y}, {max.x + px(4), max.y}, palette::raised, px(5));

    const bool clicked = ImGui::InvisibleButton("header", {std::max(max.x - min.x - button_width, 1.0F), px(28)});
    ui::mark("Header");
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) ImGui::OpenPopup("menu");
    // By name, so that a component which is folded stays so for every entity.
    bool& is_open = *ImGui::GetStateStorage()->GetBoolRef(ImHashStr(type.name.c_str()), !is_read_state(type));
    if (clicked) is_open = !is_open;
    const bool shows_fields = is_open;

    const float middle = (min.y + max.y) / 2;
    const Symbol symbol = symbol_of_component(type.name);
    ui::paint_icon({min.x + px(8), middle}, shows_fields ? icon::chevron_down : icon::chevron_right, palette::faint);
    ui::paint_icon({min.x + px(29), middle}, symbol.icon, symbol.color);
    {
        const ui::UseFont strong{ui::Face::Strong};
        ui::paint_text({min.x + px(44), min.y}, {max.x - button_width, max.y}, title_of(type.name));
    }
    ImGui::SameLine(0, px(4));
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(2));
    if (ui::icon_button({.icon = icon::ellipsis_vertical, .label = "More"})) ui::open_below("menu");
    return shows_fields;
}

} // namespace

InspectorPanel::InspectorPanel(Context& context, ScriptOutlines& scripts) : context_(context), scripts_(scripts) {
    subscription_ = context.workspace.on_app_ending([this](App& ending) {
        if (stepping_ != nullptr && &stepping_->app() == &ending) stepping_ = nullptr;
    });
}

void InspectorPanel::draw() {
    ui::begin_header();
    ui::tab(icon::sliders_horizontal, "Inspector", true);
    ui::end_header();

    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(11), px(10)});
    ImGui::BeginChild("components", {0, 0}, ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar();
    const Entity entity = context_.workspace.selection().primary();
    if (context_.workspace.app().scene().is_alive(entity)) {
        ImGui::PushID(static_cast<int>(std::hash<Entity>{}(entity)));
        draw_entity(entity);
        ImGui::PopID();
    } else {
        ui::placeholder(icon::mouse_pointer, "Select an entity");
    }
    ImGui::EndChild();
    wants_component_menu_ = false;
    apply_changes();
}

void InspectorPanel::draw_entity(Entity entity) {
    const Provenance provenance = context_.workspace.edits().provenance_of(entity);
    const Scene& scene = context_.workspace.app().scene();
    ImGui::BeginDisabled(static_cast<bool>(provenance.instance));
    draw_identity(entity);
    ImGui::EndDisabled();
    draw_provenance(provenance);

    ImGui::BeginDisabled(static_cast<bool>(provenance.instance));
    for (const TypeInfo* type : scene.components_of(entity)) {
        if (type->id == typeid(Node) || type->id == typeid(Layer)) continue;
        if (all_have(scene, context_.workspace.selection(), *type)) draw_component(entity, *type);
    }
    draw_add_component(entity);
    ImGui::EndDisabled();
}

void InspectorPanel::draw_identity(Entity entity) {
    const Scene& scene = context_.workspace.app().scene();
    const std::size_t count = context_.workspace.selection().entities().size();
    const Node node = *scene.get<Node>(entity);
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, px(6));
    ImGui::Dummy({px(22), ImGui::GetFrameHeight()});
    {
        const ui::UseFont large{ui::Face::Regular, 1.25F};
        const Symbol symbol = symbol_of_entity(scene, entity);
        ui::paint_icon(ImRect{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}.GetCenter(), symbol.icon, symbol.color);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - px(4));
    {
        const ui::UseFont strong{ui::Face::Strong};
        const std::string many = player::counted(count, "entity", "entities");
        if (const auto name = ui::text_control("Name", count == 1 ? node.name : "", count == 1 ? "" : many.c_str())) {
            edit_selection("Rename", *scene.types().find<Node>(), true,
                           [&](SceneEdits& edits, Entity each) { return edits.rename(each, *name); });
        }
    }
    if (ui::row_button(node.visible ? icon::eye : icon::eye_off, node.visible ? "Hide" : "Show")) {
        changes_.push_back({scene.types().find<Node>(), "visible", ron::Value::boolean(!node.visible)});
    }
    ImGui::PopStyleVar();
    ImGui::Dummy({0, px(1)});

    const TypeInfo& layer = *scene.types().find<Layer>();
    const bool is_written = context_.workspace.edits().is_written(entity, layer, "index");
    if (ui::begin_row({.text = "Layer", .name = "Layer", .is_written = is_written})) changes_.push_back({&layer, ""});
    if (const auto index = ui::integer_control("Layer", scene.get<Layer>(entity)->index, 0, UINT32_MAX)) {
        changes_.push_back({&layer, "index", ron::Value::integer(*index)});
    }
}

void InspectorPanel::draw_provenance(const Provenance& provenance) {
    SceneEdits& edits = context_.workspace.edits();
    const std::string prefab =
        provenance.instance ? edits.provenance_of(provenance.instance).prefab : provenance.prefab;
    if (!prefab_file(edits.app(), prefab).empty()) {
        ui::begin_row({.text = provenance.instance ? "Part of" : "Prefab", .name = "Prefab", .buttons = 2});
        ImGui::Dummy({ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
        ui::paint_text(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), std::format("{}  {}", icon::package, prefab),
                       palette::prefab);
        if (ui::row_button(icon::external_link, "Open Prefab")) context_.commands.request("Open Prefab");
        if (ui::row_button(icon::package_open, "Unpack Prefab")) context_.commands.request("Unpack Prefab");
    }
    if (provenance.instance) ui::paragraph("To change it, open the prefab or unpack this instance.", palette::faint);
    for (Diagnostic problem : provenance.problems) {
        problem.severity = Severity::Warning;
        ui::problem_box(problem);
    }
}

void InspectorPanel::draw_component(Entity entity, const TypeInfo& type) {
    const ui::Scope scope{type.name};
    const bool shows_fields = component_header(type);
    // A copy, since looking at a script or a script object may move the scene's own.
    std::optional<Object> component;
    context_.workspace.app().scene().read(entity, type.id, [&](const void* value) { component.emplace(type, value); });
    if (shows_fields && component) {
        ImGui::Dummy({0, px(1)});
        ComponentForm{context_, scripts_, entity, type, changes_}.draw(component->data());
    }
    if (!ui::begin_popup("menu")) return;
    const bool is_authored = !is_read_state(type);
    if (ui::menu_item({.icon = icon::rotate_ccw, .label = "Reset", .enabled = is_authored})) {
        changes_.push_back({&type, ""});
    }
    if (ui::menu_item(
            {.icon = icon::trash, .label = "Remove", .enabled = is_authored && type.id != typeid(Transform)})) {
        edit_selection("Remove " + type.name, type, true,
                       [&](SceneEdits& edits, Entity each) { return edits.remove_component(each, type); });
    }
    ImGui::EndPopup();
}

void InspectorPanel::draw_add_component(Entity entity) {
    const Scene& scene = context_.workspace.app().scene();
    ImGui::Dummy({0, px(8)});
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, px(6));
    const bool clicked = ui::button("Add Component", ui::Tone::Plain, ImGui::GetContentRegionAvail().x, icon::plus);
    ImGui::PopStyleVar();
    if (clicked || wants_component_menu_) ui::open_below("components");
    const std::optional<std::string> name = ui::picker("components", "Search components", [&] {
        std::vector<ui::Choice> choices;
        for (const TypeInfo* type : scene.types().components()) {
            const bool is_there = scene.has(entity, type->id) && all_have(scene, context_.workspace.selection(), *type);
            if (!type->addable || is_there) continue;
            choices.push_back({type->name, title_of(type->name), "", "", symbol_of_component(type->name).icon});
        }
        std::ranges::sort(choices, {}, &ui::Choice::label);
        return choices;
    });
    if (!name) return;
    const TypeInfo& type = *scene.types().find(*name);
    edit_selection("Add " + type.name, type, false,
                   [&](SceneEdits& edits, Entity each) { return edits.add_component(each, type); });
}

void InspectorPanel::edit_selection(std::string_view label, const TypeInfo& type, bool that_have_it,
                                    FunctionRef<Outcome<>(SceneEdits&, Entity)> edit) {
    SceneEdits& edits = context_.workspace.edits();
    const std::vector<Entity> entities{std::from_range, context_.workspace.selection().entities()};
    context_.succeeded(in_one_step(edits, label, [&]() -> Outcome<> {
        for (const Entity entity : entities) {
            if (edits.app().scene().has(entity, type.id) != that_have_it) continue;
            if (entities.size() > 1 && edits.provenance_of(entity).instance) continue;
            if (Outcome<> done = edit(edits, entity); !done) return done;
        }
        return {};
    }));
}

void InspectorPanel::apply_changes() {
    SceneEdits& edits = context_.workspace.edits();
    const ImGuiID held = ImGui::GetActiveID();
    const auto end_step = [&] {
        if (stepping_ != nullptr) std::exchange(stepping_, nullptr)->end_step();
    };
    if (stepping_ != &edits || (held != 0 && held != stepping_control_)) end_step();
    if (!changes_.empty() && stepping_ == nullptr) {
        const FieldChange& first = changes_.front();
        edits.begin_step(std::format("{} {}", first.value ? "Edit" : "Reset", first.component->name));
        stepping_ = &edits;
        stepping_control_ = held;
    }
    for (const FieldChange& change : std::exchange(changes_, {})) {
        for (const Entity entity : std::vector<Entity>{std::from_range, context_.workspace.selection().entities()}) {
            const TypeInfo& type = *change.component;
            if (!edits.app().scene().has(entity, type.id) || edits.provenance_of(entity).instance) continue;
            const Outcome<> done = change.value ? edits.set(entity, type, change.path, *change.value)
                                                : edits.revert(entity, type, change.path);
            // Another entity's list may be shorter, or its shape of another kind.
            if (entity == context_.workspace.selection().primary()) context_.succeeded(done);
        }
    }
    if (held == 0) end_step();
}

} // namespace troupe::editor
