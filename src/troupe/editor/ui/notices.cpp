#include "troupe/editor/ui/notices.hpp"

#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <format>
#include <utility>

namespace troupe::editor {

void Notices::show(Kind kind, std::string text) {
    constexpr std::size_t most_shown = 3;
    std::erase_if(shown_, [&](const Notice& notice) { return notice.text == text; });
    shown_.push_front({kind, std::move(text), kind == Kind::Done ? 2.0F : 7.0F});
    if (shown_.size() > most_shown) shown_.pop_back();
}

void Notices::draw(ImVec2 foot) {
    constexpr float fade_seconds = 0.3F;
    const ui::Scope scope{"Notice"};
    for (std::size_t index = 0; index < shown_.size(); ++index) {
        Notice& notice = shown_[index];
        ImGui::SetNextWindowPos(foot, ImGuiCond_Always, {0.5F, 1});
        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, std::min(notice.seconds_left / fade_seconds, 1.0F));
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(12), px(9)});
        ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
        ImGui::PushStyleColor(ImGuiCol_WindowBg, palette::raised);
        ImGui::Begin(std::format("notice {}", index).c_str(), nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize |
                         ImGuiWindowFlags_NoFocusOnAppearing);
        if (ImGui::GetTopMostPopupModal() == nullptr) ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
        const bool failed = notice.kind == Kind::Failed;
        ui::label(failed ? icon::circle_alert : icon::check, failed ? palette::error : palette::good);
        ImGui::SameLine(0, px(8));
        ImGui::PushTextWrapPos(px(520));
        ui::label(notice.text);
        ImGui::PopTextWrapPos();
        ui::mark(notice.text);
        foot.y -= ImGui::GetWindowHeight() + px(6);
        ImGui::End();
        ImGui::PopStyleColor();
        ImGui::PopStyleVar(3);
        notice.seconds_left -= ImGui::GetIO().DeltaTime;
    }
    std::erase_if(shown_, [](const Notice& notice) { return notice.seconds_left <= 0; });
}

} // namespace troupe::editor
