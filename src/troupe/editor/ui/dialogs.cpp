#include "troupe/editor/ui/dialogs.hpp"

#include "troupe/editor/ui/wording.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

namespace troupe::editor {
namespace {

/// So that typing replaces a file's name, and leaves its folder and extension.
int select_stem(ImGuiInputTextCallbackData* field) {
    if (!field->EventActivated) return 0;
    const std::string_view text{field->Buf, static_cast<std::size_t>(field->BufTextLen)};
    const std::size_t start = text.size() - file_name_in(text).size();
    field->SetSelection(static_cast<int>(start), static_cast<int>(std::min(text.find('.', start + 1), text.size())));
    return 0;
}

float answer_width(std::string_view label) {
    return std::max(ui::text_width(label) + px(28), px(84));
}

} // namespace

void Dialogs::draw() {
    if (waiting_.empty()) return;
    constexpr const char* id = "dialog";
    if (!ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y * 0.3F}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({std::min(px(500), screen.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(22), px(18)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    const bool is_open = ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    if (!is_open) return;
    if (draw_content(waiting_.front())) {
        waiting_.pop_front();
        failure_.clear();
        wants_focus_ = true;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

bool Dialogs::draw_content(Dialog& dialog) {
    if (dialog.is_settled && dialog.is_settled()) return true;
    const ui::Scope scope{"Dialog"};
    {
        const ui::UseFont large{ui::Face::Strong, 1.15F};
        ui::paragraph(dialog.title);
    }
    ImGui::Dummy({0, px(2)});
    if (!dialog.body.empty()) ui::paragraph(dialog.body, palette::dim);
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, px(6));
    if (dialog.text) {
        ImGui::Dummy({0, px(2)});
        if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(-1);
        if (ImGui::InputText("##text", &*dialog.text, ImGuiInputTextFlags_CallbackAlways, select_stem))
            failure_.clear();
        ui::mark("Text");
    }
    if (!failure_.empty()) {
        ui::paragraph(failure_, palette::error);
        ui::mark("Failure");
    }
    ImGui::Dummy({0, px(10)});
    const bool is_over = draw_answers(dialog);
    ImGui::PopStyleVar();
    return is_over;
}

bool Dialogs::draw_answers(const Dialog& dialog) {
    // The key that opened the dialog is not an answer to it.
    const auto pressed = [](ImGuiKey key) { return !ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(key, false); };
    const float gap = px(8);
    float width = dialog.can_cancel ? answer_width("Cancel") : -gap;
    for (const Dialog::Answer& answer : dialog.answers) width += gap + answer_width(answer.label);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));

    bool is_over = false;
    if (dialog.can_cancel) {
        is_over = ui::button("Cancel", ui::Tone::Plain, answer_width("Cancel")) || pressed(ImGuiKey_Escape);
        ImGui::SameLine(0, gap);
    }
    for (const Dialog::Answer& answer : dialog.answers) {
        const bool entered =
            answer.tone == ui::Tone::Primary && (pressed(ImGuiKey_Enter) || pressed(ImGuiKey_KeypadEnter));
        if ((ui::button(answer.label, answer.tone, answer_width(answer.label)) || entered) && !is_over) {
            const Outcome<> done = answer.act(dialog.text.value_or(""));
            is_over = done.has_value();
            if (!done) failure_ = sentence_of(done.error());
            wants_focus_ = true;
        }
        ImGui::SameLine(0, gap);
    }
    return is_over;
}

} // namespace troupe::editor
