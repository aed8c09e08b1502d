#include "troupe/editor/shell/editor.hpp"

#include "troupe/assets/asset_server.hpp"
#include "troupe/editor/console/log_book.hpp"
#include "troupe/editor/shell/bars.hpp"
#include "troupe/editor/shell/file_flows.hpp"
#include "troupe/editor/shell/panels.hpp"
#include "troupe/editor/shell/scene_commands.hpp"
#include "troupe/editor/terminal/desktop_programs.hpp"
#include "troupe/editor/ui/dialogs.hpp"
#include "troupe/editor/ui/gui.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/notices.hpp"
#include "troupe/editor/ui/picker.hpp"
#include "troupe/editor/ui/wording.hpp"
#include "troupe/player/script_objects.hpp"
#include "troupe/render/gpu.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <tuple>
#include <utility>

namespace troupe::editor {
namespace {

/// Long enough for a tooltip to appear and for the camera to come to rest.
constexpr double seconds_awake = 1.5;

bool opens_in_viewport(std::string_view path) {
    return kind_of(path) == AssetKind::Scene || kind_of(path) == AssetKind::Prefab;
}

bool is_typing(const WindowEvent& event) {
    using namespace window_event;
    if (const auto* key = std::get_if<Button>(&event)) return key->button.device() == InputButton::Device::Keyboard;
    return std::holds_alternative<Keystroke>(event) || std::holds_alternative<Text>(event);
}

std::vector<ui::Choice> scene_choices(ProjectFiles& files) {
    std::vector<ui::Choice> choices;
    for (const AssetRecord& asset : files.assets()) {
        if (!opens_in_viewport(asset.path)) continue;
        choices.push_back({asset.path, std::string{file_name_in(asset.path)}, std::string{folder_in(asset.path)},
                           asset.kind == AssetKind::Scene ? "Scenes" : "Prefabs", symbol_of_file(asset.path).icon});
    }
    std::ranges::stable_sort(choices, std::greater{}, &ui::Choice::heading);
    return choices;
}

} // namespace

class Editor::Shell {
public:
    /// All that the workspace needs, and so must outlive it.
    struct Ground {
        LogBook book;
        Log log;
        std::unique_ptr<Gpu> gpu;
    };

    Shell(std::unique_ptr<Ground> ground, std::unique_ptr<Workspace> workspace, const EditorHost& host)
        : ground_(std::move(ground)), workspace_(std::move(workspace)), gui_(host.window, host.landmarks),
          context_{*workspace_, host.window, host.preferences, notices_, dialogs_, commands_},
          panels_(context_, *ground_->gpu, ground_->book), files_(context_, panels_),
          desktop_(context_, ground_->book) {
        context_.open_file = [this](std::string_view path, std::uint32_t line) {
            commands_.defer([this, file = std::string{path}, line] { open_file(file, line); });
        };
        context_.show_tool = [this](std::string_view title) { panels_.show_tool(title); };
        add_file_commands();
        add_scene_commands(context_);
        add_play_commands(context_, [this] { return files_.save_panels(); });
        add_view_commands(context_);
    }

    bool update(std::span<const WindowEvent> events, double dt) {
        waiting_.append_range(events);
        for (; !waiting_.empty() && !(has_unseen_click_ && is_typing(waiting_.front())); waiting_.pop_front()) {
            take_event(waiting_.front());
        }
        workspace_->update(dt);
        files_.follow_question();
        desktop_.update();
        const bool has_news = panels_.update();
        const auto state = std::tuple{workspace_->app().resource<AssetServer>()->revision(),
                                      workspace_->files().revision(),
                                      workspace_->edits().outline_revision(),
                                      context_.window.size(),
                                      workspace_->question(),
                                      player::script_objects_revision(workspace_->app())};
        if (workspace_->play_state() == PlayState::Playing) frame_seconds_ = std::lerp(frame_seconds_, dt, 0.1);
        seconds_still_ += dt;
        seconds_undrawn_ += dt;
        if (std::exchange(last_state_, state) != state || has_news || !events.empty()) seconds_still_ = 0;
        return seconds_still_ < seconds_awake || workspace_->play_state() == PlayState::Playing || !notices_.empty() ||
               is_behind() || ImGui::IsAnyItemActive() || panels_.key_focus() == KeyFocus::Game;
    }

    void draw() {
        gui_.begin_frame(std::exchange(seconds_undrawn_, 0), context_.preferences.zoom);
        const bool has_popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
        if (dialogs_.empty()) {
            commands_.follow_shortcuts(
                std::max(panels_.key_focus(), has_popup ? KeyFocus::TextField : KeyFocus::Scene));
        }
        const PanelArea viewport = draw_main_window();
        dialogs_.draw();
        notices_.draw({(viewport.min.x + viewport.max.x) / 2, viewport.max.y - px(34)});
        gui_.end_frame();
        commands_.finish_frame();
        has_unseen_click_ &= gui_.input().is_behind();
        if (std::string title = window_title(*workspace_); title != title_) {
            title_ = std::move(title);
            context_.window.set_title(title_);
        }
    }

private:
    friend Editor;

    [[nodiscard]] bool is_behind() { return gui_.input().is_behind() || !waiting_.empty(); }

    void take_event(const WindowEvent& event) {
        if (std::holds_alternative<window_event::CloseRequested>(event)) {
            if (dialogs_.empty()) commands_.request("Quit");
            return;
        }
        const auto* button = std::get_if<window_event::Button>(&event);
        const ImGuiKey key = button != nullptr ? gui_key_of(*button) : ImGuiKey_None;
        const bool is_shortcut =
            key != ImGuiKey_None && button->down &&
            commands_.claims(gui_.input().modifiers() | key, std::max(panels_.key_focus(), KeyFocus::Game));
        // ImGui hears of every modifier and every release, so that shortcuts work in the game and no key sticks.
        const bool is_shared = key != ImGuiKey_None && (!button->down || is_modifier(key));
        if (!is_shortcut && panels_.take_event(event) && !is_shared) return;
        gui_.input().feed(event);
        has_unseen_click_ |= button != nullptr && button->down && !is_typing(event);
    }

    void add_file_commands() {
        const auto add = [&](std::string label, const char* glyph, std::string_view shortcut, auto run) {
            commands_.add({std::move(label), glyph, {shortcut}, KeyFocus::TextField, run});
        };
        add("New Scene", icon::file_plus, "Ctrl+N",
            [this] { files_.after_saving("starting another", [this] { workspace_->new_scene(); }); });
        add("Open…", icon::folder_open, "Ctrl+O", [this] { wants_scene_menu_ = true; });
        add("Save", icon::save, "Ctrl+S", [this] { files_.save_everything(); });
        add("Save As…", nullptr, "Ctrl+Shift+S", [this] { files_.save_as(); });
        add("Quit", icon::log_out, "Ctrl+Q", [this] { files_.quit([this] { is_closed_ = true; }); });
        commands_.add({.label = "Back to Scene",
                       .run = [this] { files_.open_last_scene(); },
                       .is_enabled = [this] { return files_.has_last_scene(); }});
        commands_.add({.label = "Save as Prefab…",
                       .icon = icon::package,
                       .run = [this] { files_.save_as_prefab(); },
                       .is_enabled = [this] { return !workspace_->selection().empty(); }});
    }

    void open_file(const std::string& path, std::uint32_t line) {
        if (line == 0 && opens_in_viewport(path)) return files_.open(path);
        if (!panels_.open(path, line)) desktop_.open(path, line);
    }

    PanelArea draw_main_window() {
        const ImVec2 screen = ImGui::GetIO().DisplaySize;
        const float top_height = px(top_bar_height);
        const float status_height = px(25);
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(screen);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
        ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (top_height - ImGui::GetFontSize()) / 2);
        ImGui::Begin("Troupe", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                         ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
        ImGui::PopStyleVar(2);
        draw_top_bar(context_);
        const PanelArea viewport = panels_.draw({{px(5), top_height}, {screen.x - px(5), screen.y - status_height}});
        ImGui::SetCursorScreenPos({px(14), screen.y - status_height + px(5)});
        if (draw_status_bar(context_, ground_->book, frame_seconds_)) panels_.show_tool("Console");

        if (std::exchange(wants_scene_menu_, false)) ImGui::OpenPopup("scenes");
        ImGui::SetNextWindowPos({screen.x / 2, top_height + px(8)}, ImGuiCond_Always, {0.5F, 0});
        const auto list = [this] { return scene_choices(workspace_->files()); };
        if (const auto path = ui::picker("scenes", "Open a scene or prefab", list)) context_.open_file(*path, 0);
        ImGui::End();
        return viewport;
    }

    std::unique_ptr<Ground> ground_;
    std::unique_ptr<Workspace> workspace_;
    Gui gui_;
    Notices notices_;
    Dialogs dialogs_;
    Commands commands_;
    Context context_;
    Panels panels_;
    FileFlows files_;

    /// Keys wait behind a click until that has moved the focus.
    std::deque<WindowEvent> waiting_;
    bool has_unseen_click_ = false;
    DesktopPrograms desktop_;

    std::tuple<std::uint64_t, std::uint64_t, std::uint64_t, PixelSize, Question, std::uint64_t> last_state_;
    /// Smoothed over the latest frames of play.
    double frame_seconds_ = Time::fixed_dt;
    double seconds_still_ = 0;
    double seconds_undrawn_ = 0;
    std::string title_;
    bool wants_scene_menu_ = false;
    bool is_closed_ = false;
};

Outcome<std::unique_ptr<Editor>> Editor::open(const WorkspaceOptions& options, const EditorHost& host) {
    auto ground = std::make_unique<Shell::Ground>();
    LogBook& book = ground->book;
    ground->log.on_line([&book, echo = host.echo](const LogLine& line) {
        book.add(line);
        if (echo != nullptr) echo->write(line);
    });
    ground->log.on_problem(
        [&book, echo = host.echo](const Diagnostic& problem, std::string_view entity, std::uint64_t count, Entity id) {
            book.add(problem, entity, count, id);
            if (echo != nullptr) echo->report(problem, entity, count, id);
        });
    Outcome<std::unique_ptr<Gpu>> gpu = Gpu::create();
    if (!gpu) return std::unexpected{std::move(gpu.error())};
    ground->gpu = std::move(*gpu);
    Outcome<std::unique_ptr<Workspace>> workspace = Workspace::open(options, ground->log);
    if (!workspace) return std::unexpected{std::move(workspace.error())};
    return std::unique_ptr<Editor>{new Editor{std::make_unique<Shell>(std::move(ground), std::move(*workspace), host)}};
}

Editor::Editor(std::unique_ptr<Shell> shell) : shell_(std::move(shell)) {}

Editor::~Editor() = default;

bool Editor::update(std::span<const WindowEvent> events, double dt) {
    return shell_->update(events, dt);
}

void Editor::draw() {
    shell_->draw();
}

bool Editor::is_closed() const {
    return shell_->is_closed_;
}

bool Editor::is_behind() const {
    return shell_->is_behind();
}

Workspace& Editor::workspace() {
    return *shell_->workspace_;
}

const LogBook& Editor::log() const {
    return shell_->ground_->book;
}

} // namespace troupe::editor
