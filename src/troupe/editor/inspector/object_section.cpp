#include "troupe/editor/inspector/object_section.hpp"

#if TROUPE_HAS_OBJECTS

#include "troupe/editor/actions/asset_use.hpp"
#include "troupe/editor/inspector/value_rows.hpp"
#include "troupe/editor/ui/problems.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"
#include "troupe/objects/script_object.hpp"
#include "troupe/objects/script_object_system.hpp"
#include "troupe/world/app.hpp"

#include <array>
#include <format>
#include <utility>

namespace troupe::editor {
namespace {

void draw_object_state(ScriptObjectState state) {
    static constexpr std::array<std::pair<std::string_view, ImU32>, 4> looks{
        {{"Idle", palette::faint}, {"Loading", palette::warning}, {"Ready", palette::good}, {"Error", palette::error}}};
    const auto [name, color] = looks[std::to_underlying(state)];
    ui::begin_row({"State", "runtime_state"});
    ImGui::Dummy({ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
    ui::mark(std::format("State = {}", name));
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddCircleFilled({min.x + px(9), (min.y + max.y) / 2}, px(4), color);
    ui::paint_text({min.x + px(21), min.y}, max, name);
}

void draw_object_data(ComponentForm& form, const ScriptObject& object, ron::Value data) {
    if (data.kind() != ron::Kind::Map) data = ron::Value::map({});
    for (const auto& [name, value] : object.data.to_ron().entries()) {
        if (data.find(name.text()) == nullptr) data.set(name.text(), value);
    }
    if (!data.entries().empty()) ui::subheading("Data");
    for (const auto& [name, value] : data.entries()) {
        const std::string path = std::format("data.{}", name.text());
        ValueEdit edit = edit_value({title_of(name.text()), path, "", form.is_written(path)}, value, false);
        if (edit.value) form.set(path, std::move(*edit.value));
        if (edit.wants_reset) form.reset(path);
    }
}

} // namespace

bool draw_script_object(ComponentForm& form, const Field& field) {
    if (field.type.id != typeid(ScriptObject) || form.component().id != field.type.id) return false;
    const auto& object = *static_cast<const ScriptObject*>(field.object);
    for (const FieldInfo& member : field.type.fields) {
        if (!member.options.transient && member.type->id != typeid(ScriptObjectData)) form.draw_member(field, member);
    }
    // Nothing is built without a class.
    const FieldChange* picked = form.change_to("script_url");
    if (picked != nullptr && picked->value && picked->value->find("path") != nullptr) {
        const std::string name = class_name_for(form.context().workspace, picked->value->find("path")->text());
        form.set("class_name", ron::Value::string(name));
    }
    draw_object_state(object.runtime_state);
    auto& system = *form.context().workspace.app().resource<ScriptObjectSystem>();
    if (const Diagnostic* error = system.error_of(form.entity()); error != nullptr && ui::problem_box(*error)) {
        form.context().open_file(error->file, error->line);
    }
    draw_object_data(form, object, system.data_of(form.entity()));
    return true;
}

} // namespace troupe::editor

#else

bool troupe::editor::draw_script_object(ComponentForm& /*form*/, const Field& /*field*/) {
    return false;
}

#endif
