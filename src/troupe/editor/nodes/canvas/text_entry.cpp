#include "troupe/editor/nodes/canvas/text_entry.hpp"

#include "troupe/editor/nodes/sheet/paint.hpp"
#include "troupe/editor/ui/widgets.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

namespace troupe::editor::nodes {

void TextEntry::open(Request request) {
    request_ = std::move(request);
    typed_ = request_->text;
    ++serial_;
    frames_drawn_ = 0;
}

void TextEntry::draw(const Lens& lens) {
    if (!request_) return;
    const ui::UseFont font{ui::Face::Regular, node_text_size * std::max(lens.zoom(), 1.0F)};
    const ImRect area = lens.to_screen(request_->area);
    const ImVec2 padding{px(5), std::max(std::floor((area.GetHeight() - ImGui::GetFontSize()) / 2), px(1))};
    const float needed = std::min(ui::text_width(typed_) + px(20), px(360));
    const ImVec2 size{std::max(area.GetWidth(), needed), ImGui::GetFontSize() + (2 * padding.y)};
    // ImGui gives no keys to a field that is out of sight.
    const ImVec2 corner = ImMax(ImMin(area.Min, lens.screen().Max - size), lens.screen().Min);

    ImGui::SetCursorScreenPos(corner);
    ImGui::SetNextItemWidth(size.x);
    if (frames_drawn_++ == 0) ImGui::SetKeyboardFocusHere();
    ImGui::PushID(serial_);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, padding);
    ImGui::PushStyleColor(ImGuiCol_NavCursor, 0);
    ImGui::InputText("##entry", &typed_, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    ImGui::PopID();
    ui::mark("Entry");
    ImGui::GetWindowDrawList()->AddRect(corner, corner + size, palette::accent, px(4), px(1));

    // Taken here, or ImGui would move the focus to a field of its own choice.
    const ImGuiID id = ImGui::GetItemID();
    const auto is_pressed = [id](ImGuiKeyChord chord) { return ImGui::Shortcut(chord, 0, id); };
    const bool forward = is_pressed(ImGuiKey_Tab);
    const bool backward = is_pressed(ImGuiMod_Shift | ImGuiKey_Tab);
    if (forward || backward) {
        const std::function<void(bool)> move_on = request_->move_on;
        ImGui::ClearActiveID();
        finish();
        if (move_on) move_on(backward);
    } else if (frames_drawn_ > 1 && !ImGui::IsItemActive()) {
        finish();
    }
}

void TextEntry::finish() {
    const std::optional<Request> request = std::exchange(request_, std::nullopt);
    if (request && typed_ != request->text) request->take(typed_);
}

} // namespace troupe::editor::nodes
