#include "troupe/editor/ui/problems.hpp"

#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"

#include <algorithm>
#include <format>
#include <functional>
#include <string>

namespace troupe::editor::ui {

bool problem_box(const Diagnostic& problem) {
    const bool is_error = problem.severity == Severity::Error;
    const ImU32 color = is_error ? palette::error : palette::warning;
    const std::string place = place_of(problem);
    const std::string sentence = sentence_of(problem);
    bool clicked = false;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, with_alpha(color, 0.11F));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(9), px(7)});
    ImGui::BeginChild(ImGui::GetID(static_cast<int>(std::hash<std::string>{}(place + sentence))), {0, 0},
                      ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    label(is_error ? icon::circle_alert : icon::triangle_alert, color);
    ImGui::SameLine(0, px(7));
    ImGui::BeginGroup();
    paragraph(sentence);
    mark(std::format("Problem/{}: {}", place, problem.message));
    if (const std::size_t start = problem.excerpt.find_first_not_of(" \t"); start != std::string::npos) {
        const UseFont mono{Face::Mono, 0.9F};
        paragraph(std::string_view{problem.excerpt}.substr(start), palette::dim);
    }
    if (!place.empty()) {
        paragraph(place, palette::prefab);
        mark("Open " + place);
        if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        clicked = ImGui::IsItemClicked();
    }
    ImGui::EndGroup();
    ImGui::EndChild();
    return clicked;
}

bool unreadable_file(std::string_view path, const Diagnostic& error, float top) {
    const float width = std::min(px(560), ImGui::GetWindowWidth() - px(20));
    ImGui::SetCursorPos({(ImGui::GetWindowWidth() - width) / 2, top});
    ImGui::BeginChild("error", {width, 0});
    {
        const UseFont large{Face::Strong, 1.15F};
        paragraph(std::format("{} cannot be opened", path));
    }
    paragraph("It will open here as soon as the file is mended.", palette::dim);
    ImGui::Dummy({0, px(6)});
    const bool clicked = problem_box(error);
    ImGui::EndChild();
    return clicked;
}

} // namespace troupe::editor::ui
