#include "troupe/editor/inspector/script_sections.hpp"

#include "troupe/editor/actions/open_place.hpp"
#include "troupe/editor/actions/script_outlines.hpp"
#include "troupe/editor/inspector/value_rows.hpp"
#include "troupe/editor/ui/problems.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <utility>

namespace troupe::editor {
namespace {

/// Nothing for a `Script` that is a field of someone's own component, which no host runs.
std::optional<std::size_t> slot_of_field(const TypeInfo& component, const Field& field) {
    if (component.id == typeid(Script)) return 0;
    if (component.id == typeid(Scripts)) return std::stoul(field.path) + 1;
    return std::nullopt;
}

std::size_t count_nodes(const ron::Value& value) {
    std::size_t count = 1 + (value.text().size() / 64);
    for (const ron::Value& item : value.items()) count += count_nodes(item);
    for (const ron::Entry& entry : value.entries()) count += count_nodes(entry.value);
    return count;
}

void draw_prop(ComponentForm& form, const Field& field, ui::RowLabel label, const ron::Value& value) {
    const std::string path = field.path_of("props." + std::string{label.name});
    label.name = path;
    label.is_written = form.is_written(path);
    ValueEdit edit = edit_value(label, value);
    if (edit.value) form.set(path, std::move(*edit.value));
    if (edit.wants_reset) form.reset(path);
}

void draw_props(ComponentForm& form, const Field& field, const Script& script, const ScriptOutline& outline) {
    std::vector<ScriptProp> props = outline.props.value_or(std::vector<ScriptProp>{});
    std::ranges::stable_sort(props, {}, &ScriptProp::tab);
    for (std::size_t index = 0; index < props.size(); ++index) {
        const ScriptProp& prop = props[index];
        if (index == 0 || prop.tab != props[index - 1].tab) ui::subheading(prop.tab.empty() ? "Props" : prop.tab);
        const ScriptValue value = prop.override_in(&script.props).value_or(prop.value);
        draw_prop(form, field, {.text = title_of(prop.name), .name = prop.name, .hint = prop.hint},
                  ron::build([&](ron::Visitor& visitor) { value.visit(visitor); }));
    }
    // The scene keeps these, in case the script comes to declare them again.
    const ron::Value overrides = script.props.to_ron();
    bool has_heading = false;
    for (const auto& [name, value] : overrides.entries()) {
        if (std::ranges::contains(props, name.text(), &ScriptProp::name)) continue;
        if (!std::exchange(has_heading, true)) ui::subheading(outline.props ? "Not in the script" : "Props");
        draw_prop(form, field, {.text = title_of(name.text()), .name = name.text()}, value);
    }
}

} // namespace

bool ScriptSections::draw(ComponentForm& form, const Field& field) {
    if (field.type.id != typeid(Script)) return false;
    const auto& script = *static_cast<const Script*>(field.object);
    for (const FieldInfo& member : field.type.fields) {
        if (member.type->id != typeid(ScriptProps)) form.draw_member(field, member);
    }
    const std::optional<std::size_t> slot = slot_of_field(form.component(), field);
    const ScriptOutline& outline = outlines_.of(script.source);
    const auto show = [&](const Diagnostic& problem) {
        if (ui::problem_box(problem)) open_place(form.context(), problem.file, problem.line, problem.node);
    };
    ImGui::PushID(field.path.c_str());
    if (const Diagnostic* error = slot ? outlines_.error_of(form.entity(), *slot, script) : nullptr) {
        show(*error);
    } else if (!outline.problems.empty()) {
        show(outline.problems.front());
    }
    draw_props(form, field, script, outline);
    if (slot && form.context().workspace.play_state() != PlayState::Stopped) draw_variables(form, *slot);
    ImGui::PopID();
    return true;
}

void ScriptSections::draw_variables(ComponentForm& form, std::size_t slot) {
    constexpr std::size_t nodes_per_frame = 5'000;
    Variables& variables = variables_[slot];
    if (variables.entity != form.entity() || variables.frames_to_wait-- == 0) {
        const ScriptHost& host = *form.context().workspace.app().resource<ScriptHost>();
        variables.entity = form.entity();
        variables.values =
            ron::build([&](ron::Visitor& visitor) { host.visit_variables(form.entity(), slot, visitor); });
        variables.frames_to_wait = count_nodes(variables.values) / nodes_per_frame;
    }
    if (variables.values.entries().empty()) return;
    ui::subheading("Variables");
    const ui::Scope scope{"Variables"};
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, px(1));
    for (const auto& [name, value] : variables.values.entries()) show_value(name.text(), value);
    ImGui::PopStyleVar();
}

} // namespace troupe::editor
