#include "troupe/editor/console/log_list.hpp"

#include "troupe/editor/actions/open_place.hpp"
#include "troupe/editor/console/log_row.hpp"
#include "troupe/editor/ui/commands.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/notices.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/player/counts.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <format>
#include <utility>

namespace troupe::editor {
namespace {

constexpr float log_padding = 3;

/// The very one where the log knows which; otherwise all that have its name.
std::vector<Entity> entities_behind(const LogBook::Entry& entry, Workspace& workspace) {
    const Scene& scene = workspace.app().scene();
    std::vector<Entity> found;
    if (entry.entity_id) {
        const Entity entity = *entry.entity_id;
        found.push_back(scene.is_alive(entity) ? entity : workspace.counterpart_of(entity));
        if (!scene.is_alive(found.front())) found.clear();
    } else {
        found = scene.entities();
        std::erase_if(found, [&](Entity entity) { return scene.name_of(entity) != entry.entity; });
    }
    return found;
}

bool names_an_entity(const LogBook::Entry& entry) {
    return entry.entity_id || !entry.entity.empty();
}

/// All that the right end of a row may have cut short.
std::string origin_in_full(const LogBook::Entry& entry) {
    std::string text = place_of(entry);
    const auto add = [&](const std::string& line) { text += text.empty() ? line : '\n' + line; };
    if (!entry.script.empty() && entry.script != entry.file) add("In the script " + entry.script);
    if (!entry.entity.empty()) add((entry.count > 1 ? "First from " : "From ") + entry.entity);
    if (entry.count > 1) add(player::with_commas(entry.count) + " times");
    return text;
}

} // namespace

void LogList::draw(const LogFilter& filter, float height) {
    // As if there were always a scrollbar, or its coming could change the wrapping that brought it.
    view_.refresh(filter, log_wrap_widths(ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize));
    ImGui::SetNextWindowContentSize({0, content_height()});
    ImGui::BeginChild("log", {0, std::max(height, 1.0F)}, 0, ImGuiWindowFlags_NoNavInputs);
    ui::mark("Rows", ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize());
    if (ImGui::IsWindowFocused()) follow_keys();
    settle_scroll();
    if (view_.rows().empty()) {
        const bool is_empty = book_.entries().empty();
        ui::placeholder(is_empty ? icon::logs : icon::search,
                        is_empty ? "What scripts and commands print appears here" : "No line matches");
    } else {
        draw_rows();
        draw_end_button();
    }
    if (ui::begin_popup("menu")) {
        draw_menu();
        ImGui::EndPopup();
    }
    if (std::exchange(wants_copy_, false) && !view_.rows().empty()) context_.window.set_clipboard(view_.text());
    ImGui::EndChild();
}

// The note of how many rows have gone takes the first line.
float LogList::top_of(const LogView::Row& row) const {
    return px(log_padding) + (static_cast<float>(row.first_line + (book_.dropped() > 0 ? 1 : 0)) * log_line_height());
}

float LogList::content_height() const {
    if (view_.rows().empty()) return 0;
    const LogView::Row& last = view_.rows().back();
    return top_of(last) + (static_cast<float>(last.height()) * log_line_height()) + px(log_padding);
}

// The scroll is set directly, since `SetScrollY` would take a frame, in which a busy log moves on.
void LogList::settle_scroll() {
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    const float most = window.ScrollMax.y;
    float scroll = window.Scroll.y;
    const float moved = scroll - std::min(scroll_, most);
    if (moved < 0) follows_end_ = false;
    if (most == 0 || (moved > 0 && scroll >= std::min(most_scroll_, most) - 1)) follows_end_ = true;

    if (const std::span<const LogView::Row> rest = view_.from_id(anchor_.id); !rest.empty() && anchor_.id != 0) {
        scroll = scroll_ + moved + top_of(rest.front()) - anchor_.top;
    }
    if (const LogView::Row* row = view_.cursor(); std::exchange(reveals_cursor_, false) && row != nullptr) {
        const float bottom = top_of(*row) + (static_cast<float>(row->height()) * log_line_height()) + px(log_padding);
        scroll = std::min(std::max(scroll, bottom - window.Size.y), top_of(*row) - px(log_padding));
        follows_end_ = scroll >= most - 1;
    }
    window.Scroll.y = scroll_ = follows_end_ ? most : std::clamp(scroll, 0.0F, most);
    most_scroll_ = most;
}

void LogList::draw_rows() {
    const ImRect area = ImGui::GetCurrentWindow()->InnerRect;
    const ImVec2 origin{area.Min.x, area.Min.y - scroll_};
    ImGui::SetCursorScreenPos(area.Min);
    ImGui::SetNextItemAllowOverlap();
    ImGui::InvisibleButton("rows", ImMax(area.GetSize(), {1, 1}));
    const bool is_hovered = ImGui::IsItemHovered();
    if (is_hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) ImGui::OpenPopup("menu");
    if (ImGui::IsItemClicked()) {
        // The rows may have moved on since the first click, which is the one that was aimed.
        const bool is_double = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        const bool is_on_arrows = ImGui::GetMousePos().x < area.Min.x + px(20);
        if (is_double && !is_on_arrows && view_.cursor() != nullptr) open_file(view_.entry_of(*view_.cursor()));
        // A row that is hit then selects itself.
        if (!is_double && !ImGui::GetIO().KeyShift) view_.select(0);
    }
    if (book_.dropped() > 0) {
        const ImVec2 min{origin.x, origin.y + px(log_padding)};
        paint_log_divider(min, {area.Max.x, min.y + log_line_height()}, icon::scissors,
                          std::format("{} older rows were dropped", player::with_commas(book_.dropped())));
    }
    const auto first_line = static_cast<std::size_t>(std::max((scroll_ / log_line_height()) - 2, 0.0F));
    anchor_ = {};
    for (const LogView::Row& row : view_.from_line(first_line)) {
        if (origin.y + top_of(row) >= area.Max.y) break;
        if (anchor_.id == 0) anchor_ = {row.id, top_of(row)};
        draw_row(row, origin, area.GetWidth(), is_hovered);
    }
}

void LogList::draw_row(const LogView::Row& row, ImVec2 origin, float width, bool is_list_hovered) {
    const LogBook::Entry& entry = view_.entry_of(row);
    const ImVec2 min{origin.x, origin.y + top_of(row)};
    const ImVec2 max{min.x + width, min.y + (static_cast<float>(row.height()) * log_line_height())};
    if (!ImGui::IsRectVisible(min, max)) return;
    const bool is_hovered = is_list_hovered && ImGui::IsMouseHoveringRect(min, max);
    const float arrow_width = paint_log_row(row, entry, {min, max, view_.is_selected(row), is_hovered});
    const ImVec2 arrow_max{min.x + arrow_width, min.y + log_line_height()};
    const std::string name = entry.message.substr(0, std::min<std::size_t>(entry.message.find('\n'), 100));
    ui::mark("Row/" + name, min, max);
    if (arrow_width > 0) ui::mark("Arrow/" + name, min, arrow_max);
    if (!is_hovered) return;

    if (ImGui::GetMousePos().x > min.x + (width * 0.6F)) ui::tooltip(origin_in_full(entry));
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right) && !view_.is_selected(row)) view_.select(row.id);
    if (!ImGui::IsItemClicked()) return;
    if (ImGui::IsMouseHoveringRect(min, arrow_max)) {
        view_.set_open(row.id, !row.is_open());
        view_.select(row.id);
        reveals_cursor_ = true;
    } else if (!ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        view_.select(row.id, ImGui::GetIO().KeyShift);
        if (!ImGui::GetIO().KeyShift) select_entity(entry);
    }
}

void LogList::draw_end_button() {
    if (follows_end_ || scroll_ >= most_scroll_) return;
    const ImVec2 size{ImGui::GetFrameHeight() + px(2), ImGui::GetFrameHeight()};
    const ImVec2 min = ImGui::GetCurrentWindow()->InnerRect.Max - size - ImVec2{px(6), px(6)};
    ImGui::GetWindowDrawList()->AddRectFilled(min, min + size, palette::control, px(4));
    ImGui::SetCursorScreenPos(min);
    if (ui::icon_button({.icon = icon::arrow_down, .label = "Follow the end", .shortcut = "End"})) follow_end();
}

void LogList::draw_menu() {
    const ui::Scope scope{"Menu"};
    const LogBook::Entry* entry = view_.cursor() != nullptr ? &view_.entry_of(*view_.cursor()) : nullptr;
    const bool has_file = entry != nullptr && !entry->file.empty();
    if (ui::menu_item({icon::external_link, "Open File", "Enter", has_file}) && has_file) open_file(*entry);
    if (ui::menu_item({icon::copy, "Copy", "Ctrl+C"})) copy();
    if (ui::menu_item({nullptr, "Select All", "Ctrl+A"})) view_.select_all();
    ui::divider();
    if (ui::menu_item({icon::trash, "Clear", "Ctrl+L"})) context_.commands.defer([this] { book_.clear(); });
}

void LogList::follow_keys() {
    if (view_.rows().empty()) return;
    const int page = std::max(static_cast<int>(ImGui::GetWindowHeight() / log_line_height()) - 1, 1);
    if (ImGui::IsKeyPressed(ImGuiKey_UpArrow)) move_cursor(-1);
    if (ImGui::IsKeyPressed(ImGuiKey_DownArrow)) move_cursor(1);
    if (ImGui::IsKeyPressed(ImGuiKey_PageUp)) move_cursor(-page);
    if (ImGui::IsKeyPressed(ImGuiKey_PageDown)) move_cursor(page);
    if (ImGui::IsKeyPressed(ImGuiKey_Home)) move_cursor(-static_cast<int>(view_.rows().size()));
    if (ImGui::IsKeyPressed(ImGuiKey_End)) follow_end();
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) view_.select(0);
    if (ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_A)) view_.select_all();
    if (ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_C) && has_selection()) copy();

    const LogView::Row* row = view_.cursor();
    if (row == nullptr) return;
    if (ImGui::IsKeyPressed(ImGuiKey_Enter, false)) open_file(view_.entry_of(*row));
    if (ImGui::IsKeyPressed(ImGuiKey_LeftArrow)) view_.set_open(row->id, false);
    if (ImGui::IsKeyPressed(ImGuiKey_RightArrow)) view_.set_open(row->id, true);
}

void LogList::move_cursor(int step) {
    const std::span<const LogView::Row> rows = view_.rows();
    const std::ptrdiff_t from = view_.cursor() != nullptr ? view_.cursor() - rows.data() : std::ssize(rows);
    const auto to = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(from + step, 0, std::ssize(rows) - 1));
    view_.select(rows[to].id, ImGui::GetIO().KeyShift);
    reveals_cursor_ = true;
}

void LogList::select_entity(const LogBook::Entry& entry) {
    if (!names_an_entity(entry)) return;
    const std::vector<Entity> entities = entities_behind(entry, context_.workspace);
    if (!entities.empty()) return context_.workspace.selection().set(entities);
    const std::string who = entry.entity.empty() ? "That entity" : entry.entity;
    context_.notices.show(Notices::Kind::Failed, who + " is no longer in the scene");
}

void LogList::open_file(const LogBook::Entry& entry) {
    if (!entry.file.empty()) open_place(context_, entry.file, entry.line, entry.node);
}

} // namespace troupe::editor
