#pragma once

#include "troupe/editor/inspector/component_form.hpp"
#include "troupe/editor/inspector/script_sections.hpp"

#include <functional>
#include <memory>
#include <vector>

namespace troupe::editor {

/// The components of the selection. It shows the values of the last entity to be selected, and an edit goes to all.
class InspectorPanel {
public:
    InspectorPanel(Context& context, ScriptOutlines& scripts);

    /// Fills the current ImGui window.
    void draw();
    void open_component_menu() { wants_component_menu_ = true; }

private:
    void draw_entity(Entity entity);
    void draw_identity(Entity entity);
    void draw_provenance(const Provenance& provenance);
    void draw_component(Entity entity, const TypeInfo& type);
    void draw_add_component(Entity entity);
    /// One step, for the selected entities that have the component, or for those that lack it.
    void edit_selection(std::string_view label, const TypeInfo& type, bool that_have_it,
                        FunctionRef<Outcome<>(SceneEdits&, Entity)> edit);
    void apply_changes();

    Context& context_;
    ScriptSections scripts_;
    std::vector<FieldChange> changes_;
    bool wants_component_menu_ = false;

    /// While one control is held or typed in, its edits are one step.
    SceneEdits* stepping_ = nullptr;
    unsigned stepping_control_ = 0;
    std::shared_ptr<void> subscription_;
};

} // namespace troupe::editor
