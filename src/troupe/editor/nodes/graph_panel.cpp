#include "troupe/editor/nodes/graph_panel.hpp"

#include "troupe/backends/graph/graph_watch.hpp"
#include "troupe/editor/nodes/document/open_graphs.hpp"
#include "troupe/editor/nodes/graph_tab.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/picker.hpp"
#include "troupe/editor/ui/questions.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace troupe::editor::nodes {
namespace {

constexpr float graph_bar_height = 32;
constexpr auto graph_bar_commands =
    std::to_array<std::string_view>({"Add Node…", "Add Box", "Lay Out", "Frame All", "Find Node…", "Undo", "Redo"});

/// Of those commands, and the side bar's button.
float graph_tools_width() {
    return static_cast<float>(graph_bar_commands.size() + 1) * (ImGui::GetFrameHeight() + px(4));
}

} // namespace

GraphPanel::GraphPanel(Context& context)
    : context_(context), files_(std::make_unique<OpenGraphs>(context.workspace.root(), context.workspace.files(),
                                                             context.workspace.recovery_folder())),
      subscription_(context.workspace.before_game_frame([this](App& game) { watch_selection(game); })) {
    context.open_node = [this](std::string_view path, std::string_view node) {
        context_.commands.defer([this, file = std::string{path}, id = std::string{node}] {
            // A module that was exported from a graph has nodes too.
            if (!open(file, 0)) return context_.open_file(file, 0);
            shown_->canvas().board().reveal(id);
            context_.show_tool(title());
        });
    };
    offer_recovery();
}

GraphPanel::~GraphPanel() {
    if (context_.workspace.is_kept_for_recovery()) std::ignore = files_->leave_copies();
}

const char* GraphPanel::icon() const {
    return icon::workflow;
}

bool GraphPanel::update() {
    const bool has_news = files_->follow_disk();
    for (const std::unique_ptr<GraphTab>& tab : tabs_) tab->follow_conflict();
    const Outcome<> kept = files_->keep_copies();
    if (!kept && !std::exchange(has_warned_of_copies_, true)) context_.tell(kept.error());
    return has_news;
}

bool GraphPanel::open(const std::string& path, std::uint32_t line) {
    if (line != 0 || !is_graph_path(path)) return false;
    show(files_->open(path));
    return true;
}

std::vector<std::string> GraphPanel::unsaved_files() const {
    std::vector<std::string> paths;
    for (const std::unique_ptr<OpenGraph>& file : files_->all()) {
        if (file->is_modified()) paths.push_back(file->path());
    }
    return paths;
}

Outcome<> GraphPanel::save_all() {
    Outcome<> all_saved;
    for (const std::unique_ptr<OpenGraph>& file : files_->all()) {
        if (Outcome<> saved = file->is_modified() ? file->save() : Outcome<>{}; !saved) all_saved = std::move(saved);
    }
    return all_saved;
}

GraphTab& GraphPanel::show(OpenGraph& file) {
    if (!catalog_) catalog_ = std::make_unique<Catalog>(context_.workspace.app().resource<ScriptHost>()->bindings());
    const auto found = std::ranges::find_if(tabs_, [&](const auto& tab) { return &tab->file() == &file; });
    shown_ = (found != tabs_.end() ? *found : tabs_.emplace_back(std::make_unique<GraphTab>(context_, file, *catalog_)))
                 .get();
    return *shown_;
}

void GraphPanel::close(GraphTab& tab) {
    const OpenGraph& file = tab.file();
    const bool was_shown = shown_ == &tab;
    const auto next = tabs_.erase(std::ranges::find(tabs_, &tab, &std::unique_ptr<GraphTab>::get));
    if (was_shown) shown_ = next != tabs_.end() ? next->get() : tabs_.empty() ? nullptr : tabs_.back().get();
    files_->close(file);
}

void GraphPanel::ask_to_close(GraphTab& tab) {
    const auto close_soon = [this, &tab] { context_.commands.defer([this, &tab] { close(tab); }); };
    if (!tab.file().is_modified()) return close(tab);
    const auto discard = [close_soon](const std::string&) { return Outcome<>{}.transform(close_soon); };
    const auto save = [&tab, close_soon](const std::string&) { return tab.file().save().transform(close_soon); };
    Dialog dialog = save_question(tab.file().path(), "closing it", discard, save);
    // A change on disk raises a question of its own, which needs the tab.
    dialog.is_settled = [&tab] { return tab.file().has_conflict(); };
    context_.dialogs.ask(std::move(dialog));
}

void GraphPanel::offer_recovery() {
    for (std::unique_ptr<model::RecoveryCopy>& found : files_->abandoned_copies()) {
        const std::shared_ptr<model::RecoveryCopy> copy = std::move(found);
        const auto leave = [this, copy](const std::string&) { return files_->put_aside(*copy); };
        const auto recover = [this, copy](const std::string&) {
            return files_->recover(*copy).transform([this](OpenGraph* file) {
                show(*file);
                context_.show_tool(title());
            });
        };
        context_.dialogs.ask(recovery_question(copy->scene(), leave, recover));
    }
}

void GraphPanel::watch_selection(App& game) const {
    GraphWatch* watch = game.resource<GraphWatch>();
    // A watched entity runs outside lanes, which the Profiler must not see.
    const bool is_seen = shown_ != nullptr && drawn_in_frame_ == ImGui::GetFrameCount();
    if (watch != nullptr) watch->watch(is_seen ? context_.workspace.selection().primary() : Entity{});
}

void GraphPanel::draw() {
    drawn_in_frame_ = ImGui::GetFrameCount();
    if (context_.workspace.play_state() != PlayState::Stopped) watch_selection(context_.workspace.app());

    const float top = ImGui::GetCursorPosY();
    ImGui::SetCursorPos({px(5), top + std::floor((px(graph_bar_height) - ImGui::GetFrameHeight()) / 2)});
    draw_file_picker();
    const float room = ImGui::GetWindowWidth() - graph_tools_width() - px(44);
    for (const std::unique_ptr<GraphTab>& tab : tabs_)
        draw_file_tab(*tab, (room / static_cast<float>(tabs_.size())) - px(2));
    if (shown_ != nullptr && shown_->shows_graph()) draw_graph_tools();
    ImGui::SetCursorPos({0, top + px(graph_bar_height)});
    if (shown_ == nullptr)
        return ui::placeholder(icon::workflow, "Double-click a .graph in Assets, or make one with New.");
    ImGui::PushID(shown_);
    shown_->draw(has_side_bar_);
    ImGui::PopID();
}

void GraphPanel::draw_file_picker() {
    if (ui::icon_button({.icon = icon::folder_open, .label = "Open Graph"})) ui::open_below("graphs");
    const std::optional<std::string> path = ui::picker("graphs", "Open a graph", [this] {
        std::vector<ui::Choice> choices;
        for (const AssetRecord& asset : context_.workspace.files().assets()) {
            if (!is_graph_path(asset.path)) continue;
            choices.push_back(
                {asset.path, std::string{file_name_in(asset.path)}, std::string{folder_in(asset.path)}, "", icon()});
        }
        return choices;
    });
    if (path) context_.open_file(*path, 0);
}

void GraphPanel::draw_file_tab(GraphTab& tab, float most_width) {
    const OpenGraph& file = tab.file();
    const std::string_view name = file_name_in(file.path());
    const ui::Scope tabs{"Tabs"};
    const ui::Scope scope{file.path()};
    ImGui::SameLine(0, px(2));
    const ImVec2 size{std::max(std::min(ui::text_width(name) + px(36), most_width), px(12)), ImGui::GetFrameHeight()};
    ImGui::InvisibleButton("tab", size);
    ui::tooltip(file.path());
    const ImRect area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    const bool is_shown = shown_ == &tab;
    const bool is_hovered = ImGui::IsItemHovered();
    const ImRect cross{{area.Max.x - (size.x >= px(48) ? px(24) : 0), area.Min.y}, area.Max};
    const bool is_on_cross = is_hovered && cross.Contains(ImGui::GetMousePos());
    // Both wait for what is being typed to take effect.
    if (ImGui::IsItemClicked(ImGuiMouseButton_Middle) || (is_on_cross && ImGui::IsItemClicked())) {
        context_.commands.defer([this, &tab] { ask_to_close(tab); });
    } else if (ImGui::IsItemClicked()) {
        context_.commands.defer([this, &tab] { shown_ = &tab; });
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (is_shown || is_hovered)
        list.AddRectFilled(area.Min, area.Max, is_shown ? palette::control : palette::hovered, px(4));
    const ImU32 color = file.error() || file.is_missing() ? palette::error : is_shown ? palette::text : palette::dim;
    ui::paint_text({area.Min.x + px(10), area.Min.y}, cross.GetBL(), name, color);
    ui::mark("Name", area.Min, cross.GetBL());
    if (cross.GetWidth() == 0) return;
    ui::mark("Close", cross.Min, cross.Max);
    if (file.is_modified()) ui::mark("Modified", cross.Min, cross.Max);
    if (file.is_modified() && !is_on_cross) return list.AddCircleFilled(cross.GetCenter(), px(4), palette::warning);
    const ui::UseFont small{ui::Face::Regular, 0.85F};
    if (is_shown || is_hovered)
        ui::paint_icon(cross.GetCenter(), icon::x, is_on_cross ? palette::text : palette::faint);
}

void GraphPanel::draw_graph_tools() {
    Commands& commands = shown_->canvas().commands();
    ImGui::SameLine();
    ui::align_right(graph_tools_width() - px(2));
    for (const std::string_view label : graph_bar_commands) {
        const Command& command = commands.find(label);
        if (ui::icon_button({.icon = command.icon,
                             .label = label,
                             .shortcut = command.shortcuts.front(),
                             .enabled = !command.is_enabled || command.is_enabled()})) {
            commands.request(label);
        }
        ImGui::SameLine(0, px(2));
    }
    has_side_bar_ ^=
        ui::icon_button({.icon = icon::panel_right, .label = "Variables and Problems", .on = has_side_bar_});
}

} // namespace troupe::editor::nodes
