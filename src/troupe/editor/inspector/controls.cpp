#include "troupe/editor/inspector/controls.hpp"

#include "troupe/editor/ui/picker.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/script/rotations.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <format>

namespace troupe::editor::ui {
namespace {

double rounded_to(double value, int decimals) {
    const double scale = std::pow(10.0, decimals);
    // Adding 0 turns -0 into 0.
    return (std::round(value * scale) / scale) + 0.0;
}

/// For `printf`: with no trailing zeros, and few enough digits to hide a `float`'s noise.
const char* format_for(double value) {
    static constexpr std::array fixed{"%.0f", "%.1f", "%.2f", "%.3f", "%.4f"};
    if (!(std::abs(value) < 1e9) || (value != 0 && std::abs(value) < 1e-3)) return "%.4g";
    std::size_t decimals = std::abs(value) < 1 ? 4 : std::abs(value) < 1'000 ? 3 : 2;
    const double shown = rounded_to(value, static_cast<int>(decimals));
    while (decimals > 0 && rounded_to(value, static_cast<int>(decimals) - 1) == shown) --decimals;
    return fixed[decimals];
}

/// Draws one ImGui control under an id of that name, and marks it.
template <class Draw>
bool named_control(std::string_view name, Draw draw) {
    bool changed = false;
    {
        const Scope id{name};
        changed = draw("##value");
    }
    mark(name);
    if (ImGui::IsItemActive() && ImGui::GetIO().WantTextInput) {
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), palette::accent,
                                            ImGui::GetStyle().FrameRounding);
    }
    return changed;
}

/// A control that is dragged, or clicked and typed in. What is typed counts when the typing ends, unless by Escape; by
/// Enter it counts even if it is no change, since other selected entities may differ.
template <class Number, class Draw>
bool number_field(std::string_view name, Number& value, Draw draw) {
    return named_control(name, [&](const char* label) {
        const ImGuiID id = ImGui::GetID(label);
        const Number given = value;
        ImGuiStorage& kept = *ImGui::GetStateStorage();
        const ImGuiID typed = ImGui::GetID("typed");
        const bool was_typing = kept.GetInt(id) == ImGui::GetFrameCount();
        if (was_typing) value = std::bit_cast<Number>(kept.GetVoidPtr(typed));
        const bool changed = draw(label);
        const bool is_typing = ImGui::TempInputIsActive(id);
        if (is_typing) {
            kept.SetInt(id, ImGui::GetFrameCount() + 1);
            kept.SetVoidPtr(typed, std::bit_cast<void*>(value));
        }
        if (is_typing || !was_typing) return changed && !is_typing;
        if (ImGui::IsKeyPressed(ImGuiKey_Escape)) return false;
        return value != given || ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter);
    });
}

} // namespace

std::optional<double> number_control(std::string_view name, double value, const NumberRange& range) {
    const double speed = range.speed > 0 ? range.speed : std::clamp(std::abs(value) / 200, 0.005, 1e6);
    const bool is_slider = range.least && range.most && *range.least < *range.most;
    const char* format = format_for(value);
    constexpr ImGuiSliderFlags exact = ImGuiSliderFlags_NoRoundToFormat;
    const bool changed = number_field(name, value, [&](const char* id) {
        if (is_slider) {
            return ImGui::SliderScalar(id, ImGuiDataType_Double, &value, &*range.least, &*range.most, format, exact);
        }
        return ImGui::DragScalar(id, ImGuiDataType_Double, &value, static_cast<float>(speed), nullptr, nullptr, format,
                                 exact);
    });
    if (!changed || !std::isfinite(value)) return std::nullopt;
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || !ImGui::IsItemActive()) return value;
    // A drag leaves a tidy number in the file.
    if (is_slider && range.step > 0) {
        return rounded_to(*range.least + (std::round((value - *range.least) / range.step) * range.step), 6);
    }
    const double per_pixel = is_slider ? (*range.most - *range.least) / 200 : speed;
    return rounded_to(value, static_cast<int>(std::clamp(std::ceil(-std::log10(per_pixel)), 0.0, 6.0)));
}

std::optional<std::int64_t> integer_control(std::string_view name, std::int64_t value, std::int64_t least,
                                            std::int64_t most) {
    const bool changed = number_field(name, value, [&](const char* id) {
        return ImGui::DragScalar(id, ImGuiDataType_S64, &value, 0.2F, nullptr, nullptr);
    });
    return changed ? std::optional{std::clamp(value, least, most)} : std::nullopt;
}

std::optional<std::string> text_control(std::string_view name, std::string_view value, const char* hint) {
    constexpr std::size_t longest_edited = 1U << 16U;
    std::string text{value.substr(0, longest_edited)};
    const ImGuiInputTextFlags flags =
        value.size() > longest_edited ? ImGuiInputTextFlags_ReadOnly : ImGuiInputTextFlags_AutoSelectAll;
    named_control(name, [&](const char* id) { return ImGui::InputTextWithHint(id, hint, &text, flags); });
    if (!ImGui::IsItemDeactivatedAfterEdit() || text == value) return std::nullopt;
    return text;
}

std::optional<PartChange> vector_control(std::string_view name, std::span<const double> parts, double speed) {
    static constexpr std::array colors{palette::axis_x, palette::axis_y, palette::axis_z, palette::faint};
    std::optional<PartChange> change;
    ImGui::PushMultiItemsWidths(static_cast<int>(parts.size()), ImGui::CalcItemWidth());
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (index > 0) ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        const std::string part = std::format("{}.{}", name, "xyzw"[index]);
        if (const auto value = number_control(part, parts[index], {.speed = speed})) change = {index, *value};
        const ImVec2 min = ImGui::GetItemRectMin();
        ImGui::GetWindowDrawList()->AddRectFilled(min, {min.x + px(3), ImGui::GetItemRectMax().y},
                                                  ImGui::GetColorU32(colors[index], 0.85F), px(3),
                                                  ImDrawFlags_RoundCornersLeft);
        ImGui::PopItemWidth();
    }
    return change;
}

std::optional<Quat> rotation_control(std::string_view name, Quat value) {
    // Many angles give one rotation. Those that the user chose stay for as long as they give this one, or a drag
    // through 90 degrees of pitch would flip the other two.
    ImGuiStorage& kept = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID(name.data(), name.data() + name.size());
    const auto degrees_at = [&](ImGuiID axis) { return kept.GetFloat(id + axis + 1); };
    Vec3 degrees{degrees_at(0), degrees_at(1), degrees_at(2)};
    if (from_euler(degrees) != value) degrees = euler_degrees_of(value);

    std::array parts{rounded_to(degrees.x, 3), rounded_to(degrees.y, 3), rounded_to(degrees.z, 3)};
    const std::optional<PartChange> change = vector_control(name, parts, 0.5);
    if (!change) return std::nullopt;
    parts[change->index] = change->value;
    for (ImGuiID axis = 0; axis < parts.size(); ++axis) kept.SetFloat(id + axis + 1, static_cast<float>(parts[axis]));
    return from_euler({degrees_at(0), degrees_at(1), degrees_at(2)});
}

std::optional<Color> color_control(std::string_view name, Color value, bool has_alpha) {
    std::array parts{value.r, value.g, value.b, value.a};
    const ImGuiColorEditFlags alpha =
        has_alpha ? ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_AlphaPreviewHalf : ImGuiColorEditFlags_NoAlpha;
    const ImVec2 size{ImGui::CalcItemWidth(), ImGui::GetFrameHeight()};
    const bool clicked = named_control(name, [&](const char* id) {
        return ImGui::ColorButton(id, {value.r, value.g, value.b, value.a},
                                  alpha | ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop, size);
    });
    const Scope scope{name};
    if (clicked) open_below("color");
    if (!begin_popup("color")) return std::nullopt;
    ImGui::SetNextItemWidth(px(250));
    const bool changed = ImGui::ColorPicker4("##picker", parts.data(),
                                             alpha | ImGuiColorEditFlags_Float | ImGuiColorEditFlags_DisplayRGB |
                                                 ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoSidePreview |
                                                 ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions);
    mark("Picker");
    ImGui::EndPopup();
    if (!changed) return std::nullopt;
    const auto tidy = [](float now, float before) {
        return now == before ? now : static_cast<float>(rounded_to(now, 3));
    };
    return Color{tidy(parts[0], value.r), tidy(parts[1], value.g), tidy(parts[2], value.b), tidy(parts[3], value.a)};
}

std::optional<std::size_t> option_control(std::string_view name, std::string_view shown,
                                          std::span<const std::string> options) {
    const bool clicked = choice_button(name, shown);
    const float width = ImGui::GetItemRectSize().x;
    const Scope scope{name};
    if (clicked) open_below("options");
    ImGui::SetNextWindowSizeConstraints({width, 0}, {FLT_MAX, px(420)});
    if (!begin_popup("options")) return std::nullopt;
    std::optional<std::size_t> chosen;
    for (std::size_t index = 0; index < options.size(); ++index) {
        const bool is_current = options[index] == shown;
        if (menu_item({.label = options[index], .checked = is_current}) && !is_current) chosen = index;
    }
    ImGui::EndPopup();
    return chosen;
}

} // namespace troupe::editor::ui
