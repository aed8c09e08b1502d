#include "troupe/editor/nodes/graph_tab.hpp"

#include "troupe/editor/nodes/sheet/look.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/problems.hpp"
#include "troupe/editor/ui/questions.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace troupe::editor::nodes {

void GraphTab::follow_conflict() {
    if (!file_.has_conflict() || std::exchange(has_asked_, true)) return;
    const auto settled = [this] { has_asked_ = false; };
    const auto keep = [this, settled](const std::string&) { return file_.keep_this_version().transform(settled); };
    const auto take = [this, settled](const std::string&) {
        file_.take_version_on_disk();
        return Outcome<>{}.transform(settled);
    };
    Dialog dialog = changed_on_disk_question(file_.path(), keep, take);
    dialog.is_settled = [this] {
        has_asked_ = file_.has_conflict();
        return !has_asked_;
    };
    context_.dialogs.ask(std::move(dialog));
}

void GraphTab::draw(bool has_side_bar) {
    if (!shows_graph()) return draw_unreadable();
    if (file_.error() || file_.is_missing()) draw_file_warning();
    Workspace& workspace = context_.workspace;
    const Activity activity = workspace.play_state() == PlayState::Stopped
                                  ? Activity{}
                                  : Activity{workspace.app(), workspace.selection().primary(), file_.path()};
    const bool has_keys = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) && !ImGui::IsAnyItemActive() &&
                          !ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    const float room = ImGui::GetContentRegionAvail().x;
    const float side_width = has_side_bar ? std::min(px(200), std::floor(room / 3)) : 0;

    ImGui::BeginChild("canvas", {std::max(room - side_width, 1.0F), 0}, 0,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoNavInputs);
    ImGui::SetScrollX(0);
    ImGui::SetScrollY(0);
    canvas_.draw(activity, has_keys);
    paint_status(activity);
    ImGui::Dummy({});
    ImGui::EndChild();
    if (!has_side_bar) return;
    ImGui::SameLine(0, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(9), px(6)});
    ImGui::BeginChild("side", {0, 0}, ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar();
    side_bar_.draw(activity);
    ImGui::EndChild();
}

void GraphTab::draw_unreadable() {
    if (ui::unreadable_file(file_.path(), *file_.error(), ImGui::GetCursorPosY() + px(40))) {
        context_.open_file(file_.path(), std::max(file_.error()->line, 1U));
    }
}

void GraphTab::draw_file_warning() {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, with_alpha(palette::warning, 0.12F));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(6)});
    ImGui::BeginChild("warning", {}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    const std::optional<Diagnostic> error = file_.error();
    if (ui::button(error ? "Replace It with Mine" : "Save It Again")) {
        context_.succeeded(error ? file_.keep_this_version() : file_.save());
    }
    ui::tooltip(error ? "A copy of the file is kept in .troupe/trash" : "");
    ImGui::SameLine(0, px(10));
    ImGui::AlignTextToFramePadding();
    ui::paragraph(
        error ? std::format("The file has changed, and cannot be read. {}: {}", place_of(*error), error->message)
              : "The file is no longer there.",
        palette::warning);
    ImGui::EndChild();
}

void GraphTab::paint_status(const Activity& activity) {
    const Lens& lens = canvas_.board().lens;
    const ui::UseFont font{ui::Face::Regular, 0.875F};
    const auto paint_chip = [&](std::string_view text, ImU32 color, bool is_at_right) {
        const ImVec2 size{std::min(ui::text_width(text) + px(18), lens.screen().GetWidth() - px(70)), px(22)};
        const ImVec2 min{is_at_right ? lens.screen().Max.x - size.x - px(8) : lens.screen().Min.x + px(8),
                         lens.screen().Max.y - size.y - px(8)};
        ImGui::GetWindowDrawList()->AddRectFilled(min, min + size, with_alpha(palette::chrome, 0.9F), size.y / 2);
        ui::paint_text({min.x + px(9), min.y}, min + size, text, color);
        ui::mark(std::format("Status/{}", text), min, min + size);
    };
    paint_chip(std::format("{:.0f}%", lens.zoom() * 100), palette::faint, true);
    if (context_.workspace.play_state() == PlayState::Stopped) return;
    if (!activity.entity()) return paint_chip("Select an entity that runs this graph to watch it", palette::dim, false);
    const std::string_view name = context_.workspace.app().scene().name_of(activity.entity());
    const bool is_paused = activity.error() != nullptr;
    paint_chip(std::format("{} {}{}", is_paused ? "An error has paused" : "Watching",
                           name.empty() ? "the selected entity" : name,
                           file_.is_modified() ? ", which runs the graph as it was saved" : ""),
               is_paused ? palette::error : ink::lit, false);
}

} // namespace troupe::editor::nodes
