#pragma once

#include "troupe/editor/inspector/controls.hpp"
#include "troupe/editor/ui/context.hpp"
#include "troupe/reflect/type_info.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

class ScriptSections;

/// What the user has asked of one field. With no value, it goes back to the prefab's or the default.
struct FieldChange {
    const TypeInfo* component = nullptr;
    std::string path;
    std::optional<ron::Value> value;
};

/// A value inside a component.
struct Field {
    const TypeInfo& type;
    const void* object;
    /// As `TypeInfo::set` takes it.
    std::string path;

    [[nodiscard]] std::string path_of(std::string_view step) const;
    [[nodiscard]] Field member(const FieldInfo& field) const {
        return {*field.type, field.in(object), path_of(field.name)};
    }
};

/// Draws the fields of one component from its declaration alone. It changes nothing: it notes what the user asks for.
class ComponentForm {
public:
    ComponentForm(Context& context, ScriptSections& scripts, Entity entity, const TypeInfo& component,
                  std::vector<FieldChange>& changes)
        : context_(context), scripts_(scripts), entity_(entity), component_(component), changes_(changes) {}

    void draw(const void* component);
    /// The row or rows of one member of a struct.
    void draw_member(const Field& owner, const FieldInfo& member);

    [[nodiscard]] Context& context() const { return context_; }
    [[nodiscard]] Entity entity() const { return entity_; }
    [[nodiscard]] const TypeInfo& component() const { return component_; }
    [[nodiscard]] bool is_written(std::string_view path) const;
    /// What the user has asked of that field in this frame, or null.
    [[nodiscard]] const FieldChange* change_to(std::string_view path) const;
    void set(std::string path, ron::Value value) {
        changes_.push_back({&component_, std::move(path), std::move(value)});
    }
    void reset(std::string path) { changes_.push_back({&component_, std::move(path)}); }

private:
    /// `buttons` is called after the first row, for the room that the label keeps.
    void draw_field(ui::RowLabel label, const Field& field, FunctionRef<void()> buttons);
    /// The rows under a field's own, if it has any.
    void draw_parts(const Field& field);
    void draw_control(const Field& field);
    void draw_variant(const Field& field);
    void draw_optional(const Field& field);
    void draw_items(const Field& field);
    void draw_entries(const Field& field);
    void add_item(const Field& field);

    Context& context_;
    ScriptSections& scripts_;
    Entity entity_;
    const TypeInfo& component_;
    std::vector<FieldChange>& changes_;
};

} // namespace troupe::editor
