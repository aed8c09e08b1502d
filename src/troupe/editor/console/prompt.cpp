#include "troupe/editor/console/prompt.hpp"

#include "troupe/editor/console/log_row.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/notices.hpp"
#include "troupe/editor/ui/widgets.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

namespace troupe::editor {
namespace {

constexpr float prompt_indent = 35;

int recall_command(ImGuiInputTextCallbackData* field) {
    CommandHistory& history = *static_cast<CommandHistory*>(field->UserData);
    const std::string_view typed{field->Buf, static_cast<std::size_t>(field->BufTextLen)};
    const std::string text = field->EventKey == ImGuiKey_UpArrow ? history.older(typed) : history.newer(typed);
    field->DeleteChars(0, field->BufTextLen);
    field->InsertChars(0, text.c_str());
    return 0;
}

/// Ctrl+C in a field, unless that has a selection to copy.
bool is_interrupted_in(ImGuiID field) {
    const ImGuiInputTextState* state = ImGui::GetInputTextState(field);
    if (ImGui::GetActiveID() != field || state == nullptr || state->HasSelection()) return false;
    return ImGui::Shortcut(ImGuiMod_Ctrl | ImGuiKey_C, ImGuiInputFlags_RouteGlobal | ImGuiInputFlags_RouteOverActive);
}

} // namespace

bool Prompt::draw(float width) {
    const bool is_running = command_.is_running();
    const float stop_width = is_running ? px(70) : 0;
    const bool is_entered = draw_field(std::max(width - stop_width, px(60)));
    if (is_running) {
        ImGui::SameLine(0, px(4));
        if (ui::button("Stop", ui::Tone::Danger, stop_width - px(4), icon::square)) stop();
        ui::tooltip("Stop the command", "Ctrl+C");
    }
    return is_entered && run();
}

bool Prompt::draw_field(float width) {
    const float height = ImGui::GetFrameHeight();
    const ui::UseFont mono{ui::Face::Mono, log_font_size};
    const ImGuiID field = ImGui::GetID("##command");
    if (is_interrupted_in(field)) stop();

    // The field starts after the `$`, since ImGui would pad its right end as much as its left.
    const ImVec2 min = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(min, min + ImVec2{width, height}, palette::field, px(4));
    const bool is_running = command_.is_running();
    ui::paint_icon(min + ImVec2{px(21), height / 2}, is_running ? icon::loader_circle : "$",
                   is_running ? palette::good : palette::prefab);
    const float padding = px(4);
    ImGui::SetCursorScreenPos(min + ImVec2{px(prompt_indent) - padding, 0});
    ImGui::SetNextItemWidth(width - px(prompt_indent) + padding);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {padding, (height - ImGui::GetFontSize()) / 2});
    const bool is_entered =
        ImGui::InputText("##command", &typed_,
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory |
                             ImGuiInputTextFlags_EscapeClearsAll,
                         recall_command, &history_);
    ImGui::PopStyleVar();
    ui::mark("Prompt");
    if (typed_.empty()) paint_hint();
    // Enter would leave the field.
    if (is_entered) ImGui::SetKeyboardFocusHere(-1);
    return is_entered;
}

void Prompt::paint_hint() const {
    const ImVec2 min = ImGui::GetItemRectMin() + ImVec2{px(4), 0};
    const ImVec2 max = ImGui::GetItemRectMax() - ImVec2{px(4), 0};
    if (!command_.is_running())
        return ui::paint_text(min, max, "Run a command in the project's folder", palette::faint);
    const std::string unfinished = command_.unfinished_line();
    const std::string text = unfinished.empty() ? "Running " + command_.command() : unfinished;
    ui::paint_text(min, max, text, palette::dim);
    ui::mark("Status/" + text, min, max);
}

bool Prompt::run() {
    if (typed_.find_first_not_of(" \t") == std::string::npos) return false;
    if (command_.is_running()) {
        context_.notices.show(Notices::Kind::Failed, "A command is still running. Ctrl+C stops it.");
        return false;
    }
    history_.add(typed_);
    command_.start(std::exchange(typed_, {}), context_.workspace.root());
    return true;
}

} // namespace troupe::editor
