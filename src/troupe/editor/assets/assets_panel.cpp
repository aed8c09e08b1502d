#include "troupe/editor/assets/assets_panel.hpp"

#include "troupe/assets/project_tree.hpp"
#include "troupe/editor/actions/asset_use.hpp"
#include "troupe/editor/assets/file_dialogs.hpp"
#include "troupe/editor/ui/commands.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/picker.hpp"
#include "troupe/editor/ui/search.hpp"
#include "troupe/editor/ui/tree_row.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <utility>

namespace troupe::editor {
namespace {

struct NewKind {
    std::string_view label;
    std::string_view what;
    /// Where it goes unless a folder is selected.
    std::string_view folder;
    std::string_view name;
};

constexpr std::array new_kinds{NewKind{"Folder…", "folder", "", "untitled"},
                               NewKind{"Scene…", "scene", "scenes", "untitled.ron"},
                               NewKind{"Rhai Script…", "Rhai script", "scripts", "untitled.rhai"},
                               NewKind{"Lua Script…", "Lua script", "scripts", "untitled.lua"},
                               NewKind{"Graph…", "graph", "scripts", "untitled.graph"},
                               NewKind{"Script Object…", "script object", "scripts", "untitled.js"}};

bool starts_open(std::string_view folder) {
    return !folder.contains('/');
}

} // namespace

void AssetsPanel::reveal(std::string_view path) {
    selected_ = path;
    wants_reveal_ = true;
    search_.clear();
    revision_.reset();
    for (std::string_view folder = folder_in(path); !folder.empty(); folder = folder_in(folder)) {
        if (starts_open(folder)) {
            toggled_.erase(std::string{folder});
        } else {
            toggled_.emplace(folder);
        }
    }
}

void AssetsPanel::list_rows() {
    ProjectFiles& files = context_.workspace.files();
    if (std::exchange(revision_, files.revision()) == files.revision()) return;
    rows_.clear();
    if (const SearchQuery query{search_}; !query.empty()) {
        for (const AssetRecord& asset : files.assets()) {
            if (query.matches(asset.path)) rows_.push_back({asset.path});
        }
        return;
    }
    std::map<std::string_view, std::vector<std::pair<std::string_view, bool>>> contents;
    for (const std::string& folder : files.folders()) contents[folder_in(folder)].emplace_back(folder, true);
    for (const AssetRecord& asset : files.assets()) contents[folder_in(asset.path)].emplace_back(asset.path, false);
    std::vector<std::pair<std::string_view, bool>> waiting{std::from_range, contents[""] | std::views::reverse};
    while (!waiting.empty()) {
        const auto [path, is_folder] = waiting.back();
        waiting.pop_back();
        rows_.push_back({std::string{path}, static_cast<std::size_t>(std::ranges::count(path, '/')), is_folder});
        const bool is_open = is_folder && !path.empty() && starts_open(path) != toggled_.contains(path);
        if (is_open) waiting.append_range(contents[path] | std::views::reverse);
    }
}

const AssetsPanel::Row* AssetsPanel::selected_row() const {
    const auto found = std::ranges::find(rows_, selected_, &Row::path);
    return found != rows_.end() ? &*found : nullptr;
}

void AssetsPanel::draw() {
    ui::begin_header();
    ui::tab(icon::folder, "Assets", true);
    ui::align_right(px(68));
    if (ui::button("New", ui::Tone::Plain, px(68), icon::plus)) ui::open_below("new");
    ui::end_header();
    ImGui::SetCursorPos({px(7), ImGui::GetCursorPosY() + px(7)});
    if (ui::search_field(search_, "Search files", -px(7))) revision_.reset();

    list_rows();
    follow_keys();
    std::optional<std::size_t> reveal;
    if (const Row* row = wants_reveal_ ? selected_row() : nullptr) {
        reveal = row - rows_.data();
        wants_reveal_ = false;
    }
    ui::begin_rows(rows_.size(), reveal, [this](std::size_t index) { draw_row(rows_[index]); });
    if (rows_.empty()) ui::placeholder(icon::folder_open, search_.empty() ? "No files" : "No file matches");
    const bool clicked = ui::rest_of_rows();
    accept_move("");
    const bool asks_menu = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    if (clicked || asks_menu) selected_.clear();
    ImGui::EndChild();

    if (asks_menu) ImGui::OpenPopup("new");
    if (std::exchange(wants_menu_, false)) ImGui::OpenPopup("menu");
    if (ui::begin_popup("new")) {
        draw_new_items();
        ImGui::EndPopup();
    }
    if (ui::begin_popup("menu")) {
        draw_menu();
        ImGui::EndPopup();
    }
}

void AssetsPanel::draw_row(const Row& row) {
    const bool is_open = row.is_folder && starts_open(row.path) != toggled_.contains(row.path);
    std::optional<ui::Scope> folder;
    if (row.path.contains('/')) folder.emplace(folder_in(row.path));
    ImGui::PushID(row.path.c_str());
    const Symbol symbol =
        row.is_folder ? Symbol{is_open ? icon::folder_open : icon::folder, palette::dim} : symbol_of_file(row.path);
    const bool is_open_scene = row.path == context_.workspace.scene_path();
    const ui::TreeRowState state = ui::tree_row({.label = file_name_in(row.path),
                                                 .detail = !search_.empty() ? folder_in(row.path)
                                                           : is_open_scene  ? "open"
                                                                            : "",
                                                 .symbol = symbol,
                                                 .depth = row.depth,
                                                 .is_open = row.is_folder ? std::optional{is_open} : std::nullopt,
                                                 .is_selected = row.path == selected_});
    const bool asks_menu = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    wants_menu_ |= asks_menu;
    if (state.pressed || asks_menu) selected_ = row.path;
    if (state.toggled || state.double_clicked) activate(row);
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(asset_payload, row.path.data(), row.path.size());
        ui::drag_preview(symbol, file_name_in(row.path));
        ImGui::EndDragDropSource();
    }
    if (row.is_folder) accept_move(row.path);
    ImGui::PopID();
}

void AssetsPanel::activate(const Row& row) {
    if (!row.is_folder) return context_.open_file(row.path, 0);
    if (toggled_.erase(row.path) == 0) toggled_.insert(row.path);
    revision_.reset();
}

void AssetsPanel::accept_move(const std::string& folder) {
    const std::optional<std::string> path = dragged_asset();
    if (!path || folder_in(*path) == folder || *path == folder || is_under(folder, *path)) return;
    if (!ImGui::BeginDragDropTarget()) return;
    if (ImGui::AcceptDragDropPayload(asset_payload) != nullptr) {
        context_.commands.defer([this, from = *path, to = join_path(folder, file_name_in(*path))] {
            if (context_.succeeded(context_.workspace.files().move(from, to))) reveal(to);
        });
    }
    ImGui::EndDragDropTarget();
}

void AssetsPanel::draw_new_items() {
    const ui::Scope scope{"New"};
    const Row* row = selected_row();
    for (const NewKind& kind : new_kinds) {
        const char* glyph = kind.folder.empty() ? icon::folder_plus : symbol_of_file(kind.name).icon;
        if (!ui::menu_item({.icon = glyph, .label = kind.label})) continue;
        const std::string path = join_path(row != nullptr && row->is_folder ? row->path : kind.folder, kind.name);
        ask_to_create(context_, kind.what, path, [this](std::string_view made) { reveal(made); });
    }
}

void AssetsPanel::draw_menu() {
    const Row* row = selected_row();
    if (row == nullptr) return ImGui::CloseCurrentPopup();
    if (row->is_folder) {
        draw_new_items();
    } else {
        const ui::Scope scope{"Menu"};
        if (ui::menu_item({.icon = icon::external_link, .label = "Open", .shortcut = "Enter"})) activate(*row);
        if (is_droppable(row->path) && ui::menu_item({.icon = icon::plus, .label = "Add to Scene"})) {
            context_.commands.defer([this, path = row->path] {
                context_.succeeded(drop_asset(context_.workspace, path, {context_.workspace.selection().primary()}));
            });
        }
    }
    ui::divider();
    const ui::Scope scope{"Menu"};
    if (ui::menu_item({.icon = icon::copy, .label = "Copy Path"})) context_.window.set_clipboard(row->path);
    if (ui::menu_item({.icon = icon::pencil, .label = "Rename…", .shortcut = "F2"})) {
        ask_to_rename(context_, row->path, [this](std::string_view moved) { reveal(moved); });
    }
    if (ui::menu_item({.icon = icon::trash, .label = "Delete…", .shortcut = "Delete"}))
        ask_to_delete(context_, row->path);
}

void AssetsPanel::follow_keys() {
    const bool has_keys = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows | ImGuiFocusedFlags_NoPopupHierarchy);
    const Row* row = has_keys && !ImGui::IsAnyItemActive() && !ImGui::GetIO().WantTextInput ? selected_row() : nullptr;
    if (row == nullptr) return;
    if (ImGui::IsKeyPressed(ImGuiKey_Enter, false)) activate(*row);
    if (ImGui::IsKeyPressed(ImGuiKey_Delete, false)) ask_to_delete(context_, row->path);
    if (ImGui::IsKeyPressed(ImGuiKey_F2, false)) {
        ask_to_rename(context_, row->path, [this](std::string_view moved) { reveal(moved); });
    }
    const bool down = ImGui::IsKeyPressed(ImGuiKey_DownArrow) && row != &rows_.back();
    if (!down && !(ImGui::IsKeyPressed(ImGuiKey_UpArrow) && row != rows_.data())) return;
    selected_ = row[down ? 1 : -1].path;
    wants_reveal_ = true;
}

} // namespace troupe::editor
