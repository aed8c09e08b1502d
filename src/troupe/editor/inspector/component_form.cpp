#include "troupe/editor/inspector/component_form.hpp"

#include "troupe/editor/inspector/leaf_controls.hpp"
#include "troupe/editor/inspector/object_section.hpp"
#include "troupe/editor/inspector/script_sections.hpp"
#include "troupe/editor/inspector/value_rows.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"
#include "troupe/player/counts.hpp"
#include "troupe/reflect/access.hpp"
#include "troupe/reflect/object.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>

namespace troupe::editor {
namespace {

constexpr std::size_t most_items_shown = 200;

Field unwrapped(const Field& field) {
    if (field.type.kind != TypeKind::Transparent) return field;
    const FieldInfo& inner = field.type.fields.front();
    return unwrapped({*inner.type, inner.in(field.object), field.path});
}

/// As a person would write it, with no field that has its default.
ron::Value brief_value(const TypeInfo& type, const void* object) {
    const Object standard{type};
    const bool has_named_fields = type.kind == TypeKind::Struct && !type.positional;
    return type.to_value(object, {.saved_only = true, .baseline = has_named_fields ? standard.data() : nullptr});
}

std::vector<ron::Value> items_of_list(const Field& list) {
    std::vector<ron::Value> items;
    items.reserve(list.type.ops.count(list.object));
    for (std::size_t index = 0; index < list.type.ops.count(list.object); ++index) {
        items.push_back(brief_value(*list.type.element, detail::item_of(list.type, list.object, index)));
    }
    return items;
}

/// What stands beside the name of a field whose parts are folded away.
std::string summary_of(const Field& field) {
    if (field.type.kind == TypeKind::List || field.type.kind == TypeKind::Array || field.type.kind == TypeKind::Map) {
        return player::counted(field.type.ops.count(field.object), "item");
    }
    for (const FieldInfo& member : field.type.fields) {
        const bool is_text = member.type->kind == TypeKind::String || member.type->kind == TypeKind::Custom;
        if (!is_text) continue;
        const ron::Value value = member.type->to_value(member.in(field.object));
        return std::string{file_name_in((value.find("path") != nullptr ? *value.find("path") : value).text())};
    }
    return {};
}

} // namespace

std::string Field::path_of(std::string_view step) const {
    return path.empty() ? std::string{step} : std::format("{}.{}", path, step);
}

bool ComponentForm::is_written(std::string_view path) const {
    return context_.workspace.edits().is_written(entity_, component_, path);
}

const FieldChange* ComponentForm::change_to(std::string_view path) const {
    const auto found = std::ranges::find_if(
        changes_, [&](const FieldChange& change) { return change.component == &component_ && change.path == path; });
    return found != changes_.end() ? &*found : nullptr;
}

void ComponentForm::draw(const void* component) {
    const Field whole = unwrapped({component_, component, ""});
    if (whole.type.kind == TypeKind::Struct && !is_leaf(whole)) return draw_parts(whole);
    if (whole.type.kind != TypeKind::List) return draw_field({.text = "Value"}, whole, [] {});
    draw_items(whole);
    if (ui::button("Add Item", ui::Tone::Plain, 0, icon::plus)) add_item(whole);
}

void ComponentForm::draw_member(const Field& owner, const FieldInfo& member) {
    const Field field = owner.member(member);
    const std::string title = title_of(member.name);
    ImGui::BeginDisabled(member.options.transient);
    draw_field({.text = title, .is_written = !member.options.transient && is_written(field.path)}, field, [] {});
    ImGui::EndDisabled();
}

void ComponentForm::draw_field(ui::RowLabel label, const Field& given, FunctionRef<void()> buttons) {
    const Field field = unwrapped(given);
    const TypeKind kind = field.type.kind;
    label.name = field.path;
    if (detail::is_opaque(field.type) && !is_leaf(field)) {
        ValueEdit edit = edit_value(label, field.type.to_value(field.object));
        if (edit.value) set(field.path, std::move(*edit.value));
        if (edit.wants_reset) reset(field.path);
        return buttons();
    }
    bool shows_parts = !is_leaf(field);
    if (!shows_parts || kind == TypeKind::Enum || kind == TypeKind::Optional || kind == TypeKind::Undeclared) {
        if (ui::begin_row(label)) reset(field.path);
        draw_control(field);
    } else {
        label.buttons += kind == TypeKind::List ? 1 : 0;
        shows_parts = ui::fold_row(label, summary_of(field), true);
        const ui::Scope scope{field.path};
        if (kind == TypeKind::List && ui::row_button(icon::plus, "Add Item")) add_item(field);
    }
    buttons();
    if (!shows_parts) return;
    ImGui::Indent();
    draw_parts(field);
    ImGui::Unindent();
}

void ComponentForm::draw_control(const Field& field) {
    if (is_leaf(field)) return draw_leaf(*this, field);
    if (field.type.kind == TypeKind::Enum) return draw_variant(field);
    if (field.type.kind == TypeKind::Optional) return draw_optional(field);
    ImGui::AlignTextToFramePadding();
    ui::label("Its type is not declared", palette::faint);
}

void ComponentForm::draw_parts(const Field& field) {
    const auto draw_inner = [&](const TypeInfo& type, const void* object) {
        const Field inner = unwrapped({type, object, field.path});
        if (inner.type.kind == TypeKind::Struct && !is_leaf(inner)) return draw_parts(inner);
        const ui::Scope scope{"Value"};
        draw_field({.text = "Value"}, inner, [] {});
    };
    switch (field.type.kind) {
    case TypeKind::Struct:
        if (scripts_.draw(*this, field) || draw_script_object(*this, field)) return;
        for (const FieldInfo& member : field.type.fields) draw_member(field, member);
        return;
    case TypeKind::Enum:
        if (const VariantInfo* variant = detail::variant_of(field.type, field.object); variant && variant->payload) {
            draw_inner(*variant->payload, detail::payload_of(field.type, field.object));
        }
        return;
    case TypeKind::Optional:
        if (field.type.ops.count(field.object) > 0) {
            draw_inner(*field.type.element, detail::item_of(field.type, field.object, 0));
        }
        return;
    case TypeKind::Array:
    case TypeKind::List: return draw_items(field);
    case TypeKind::Map: return draw_entries(field);
    default: return;
    }
}

void ComponentForm::draw_variant(const Field& field) {
    std::vector<std::string> names;
    names.reserve(field.type.variants.size());
    for (const VariantInfo& variant : field.type.variants) names.push_back(variant.name);
    const VariantInfo* current = detail::variant_of(field.type, field.object);
    const std::optional<std::size_t> chosen = ui::option_control(field.path, current ? current->name : "", names);
    if (!chosen) return;
    Object other{field.type};
    field.type.ops.select(other.data(), field.type.variants[*chosen].tag);
    set(field.path, field.type.to_value(other.data(), {.saved_only = true}));
}

void ComponentForm::draw_optional(const Field& field) {
    bool has_value = field.type.ops.count(field.object) > 0;
    if (!ui::checkbox(field.path, has_value)) return;
    const TypeInfo& inner = *field.type.element;
    set(field.path, has_value ? ron::Value::some(brief_value(inner, Object{inner}.data())) : ron::Value::none());
}

void ComponentForm::add_item(const Field& field) {
    std::vector<ron::Value> items = items_of_list(field);
    items.push_back(brief_value(*field.type.element, Object{*field.type.element}.data()));
    set(field.path, ron::Value::list(std::move(items)));
}

void ComponentForm::draw_items(const Field& field) {
    const bool can_change = field.type.kind == TypeKind::List;
    const std::size_t count = field.type.ops.count(field.object);
    for (std::size_t index = 0; index < std::min(count, most_items_shown); ++index) {
        const std::string number = std::to_string(index);
        const Field item{*field.type.element, detail::item_of(field.type, field.object, index), field.path_of(number)};
        draw_field({.text = number, .buttons = can_change ? 2 : 0}, item, [&] {
            if (!can_change) return;
            const ui::Scope scope{item.path};
            const bool moves = ui::row_button(icon::arrow_up, "Move Up", index > 0);
            if (!ui::row_button(icon::x, "Remove") && !moves) return;
            std::vector<ron::Value> items = items_of_list(field);
            if (moves) {
                std::swap(items[index], items[index - 1]);
            } else {
                items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
            }
            set(field.path, ron::Value::list(std::move(items)));
        });
    }
    if (count > most_items_shown) ui::label(std::format("and {} more", count - most_items_shown), palette::faint);
}

void ComponentForm::draw_entries(const Field& field) {
    std::map<std::string, const void*, std::less<>> entries;
    field.type.ops.each(field.object, [&](std::string_view key, const void* value) { entries.emplace(key, value); });
    const auto set_without = [&](const std::string* left_out) {
        std::vector<ron::Entry> kept;
        for (const auto& [key, value] : entries) {
            if (&key != left_out) kept.push_back({ron::Value::string(key), brief_value(*field.type.element, value)});
        }
        set(field.path, ron::Value::map(std::move(kept)));
    };
    for (const auto& [key, value] : entries | std::views::take(most_items_shown)) {
        const Field entry{*field.type.element, value, field.path_of(key)};
        draw_field({.text = key, .buttons = 1}, entry, [&] {
            const ui::Scope scope{entry.path};
            if (ui::row_button(icon::x, "Remove")) set_without(&key);
        });
    }
    const std::string name = field.path + "/New";
    ui::begin_row({.text = "Add", .name = name});
    if (const std::optional<std::string> key = ui::text_control(name, "", "Type a name")) {
        const Object standard{*field.type.element};
        if (entries.emplace(*key, standard.data()).second) set_without(nullptr);
    }
}

} // namespace troupe::editor
