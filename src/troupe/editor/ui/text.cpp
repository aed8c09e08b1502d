// The parts of widgets.hpp that show text and name things.

#include "troupe/base/text.hpp"

#include "troupe/editor/ui/gui_state.hpp"
#include "troupe/editor/ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe::editor::ui {
namespace {

/// Measuring a text takes time in proportion, and a script can make one of megabytes.
std::string_view shown_part(std::string_view text, std::size_t most_bytes) {
    if (text.size() <= most_bytes) return text.empty() ? "" : text;
    while (most_bytes > 0 && is_utf8_continuation(text[most_bytes])) --most_bytes;
    return text.substr(0, most_bytes);
}

constexpr std::size_t most_line_bytes = 1'000;
constexpr std::size_t most_paragraph_bytes = 4'000;

} // namespace

UseFont::UseFont(Face face, float size) {
    ImGui::PushFont(GuiState::current().faces[std::to_underlying(face)], ImGui::GetStyle().FontSizeBase * size);
}

Scope::Scope(std::string_view name) : outer_size_(GuiState::current().scope.size()) {
    ImGui::PushID(static_cast<int>(std::hash<std::string_view>{}(name)));
    GuiState::current().scope.append(name).push_back('/');
}

Scope::~Scope() {
    GuiState::current().scope.resize(outer_size_);
    ImGui::PopID();
}

void mark(std::string_view name) {
    if (ImGui::IsItemVisible()) mark(name, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
}

void mark(std::string_view name, ImVec2 min, ImVec2 max) {
    const GuiState& gui = GuiState::current();
    if (gui.landmarks == nullptr) return;
    ImRect area{min, max};
    area.ClipWithFull(ImGui::GetCurrentWindow()->ClipRect);
    gui.landmarks->try_emplace(gui.scope + std::string{name},
                               Landmark{{area.Min.x, area.Min.y}, {area.Max.x, area.Max.y}});
}

float text_width(std::string_view text) {
    text = shown_part(text, most_line_bytes);
    return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

void paint_text(ImVec2 min, ImVec2 max, std::string_view text, ImU32 color) {
    text = shown_part(text, most_line_bytes);
    text = text.substr(0, text.find('\n'));
    if (text.empty() || max.x <= min.x) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 at{std::floor(min.x), std::floor((min.y + max.y - ImGui::GetFontSize()) / 2)};
    const ImU32 ink = ImGui::GetColorU32(color);
    if (text_width(text) <= max.x - min.x + 1) return list.AddText(at, ink, text.data(), text.data() + text.size());

    constexpr const char* ellipsis = "…";
    const char* end = text.data();
    const float room = std::max(max.x - min.x - text_width(ellipsis), 1.0F);
    const ImVec2 size =
        ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), room, 0, text.data(), text.data() + text.size(), &end);
    list.AddText(at, ink, text.begin(), end);
    list.AddText({at.x + size.x, at.y}, ink, ellipsis);
}

void paint_icon(ImVec2 centre, const char* icon, ImU32 color) {
    const ImVec2 size = ImGui::CalcTextSize(icon);
    ImGui::GetWindowDrawList()->AddText({std::round(centre.x - (size.x / 2)), std::floor(centre.y - (size.y / 2))},
                                        ImGui::GetColorU32(color), icon);
}

void label(std::string_view text, ImU32 color) {
    text = shown_part(text, most_paragraph_bytes);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopStyleColor();
}

void paragraph(std::string_view text, ImU32 color) {
    ImGui::PushTextWrapPos(0);
    label(text, color);
    ImGui::PopTextWrapPos();
}

void tooltip(std::string_view text, std::string_view shortcut) {
    if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip) || ImGui::IsAnyMouseDown()) return;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(9), px(6)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(5));
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    if (ImGui::BeginTooltip()) {
        ImGui::PushTextWrapPos(px(420));
        label(text);
        ImGui::PopTextWrapPos();
        if (!shortcut.empty()) {
            ImGui::SameLine(0, px(12));
            label(shortcut, palette::faint);
        }
        ImGui::EndTooltip();
    }
    ImGui::PopStyleVar(3);
}

void placeholder(const char* icon, std::string_view text) {
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 middle{min.x + (room.x / 2), min.y + (room.y / 2)};
    {
        const UseFont large{Face::Regular, 1.75F};
        paint_icon({middle.x, middle.y - px(16)}, icon, palette::line);
    }
    const float half = std::min(text_width(text), room.x) / 2;
    paint_text({middle.x - half, middle.y + px(4)}, {middle.x + half, middle.y + px(28)}, text, palette::faint);
}

} // namespace troupe::editor::ui
