#include "troupe/editor/terminal/terminal_panel.hpp"

#include "troupe/editor/console/log_book.hpp"
#include "troupe/editor/terminal/programs.hpp"
#include "troupe/editor/terminal/session.hpp"
#include "troupe/editor/terminal/view/screen_view.hpp"
#include "troupe/editor/terminal/view/tab_strip.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/notices.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"

#include <format>
#include <utility>

namespace troupe::editor {
namespace {

using terminal::Session;

/// Of each frame, for all tabs together.
constexpr std::chrono::microseconds time_for_terminals{5'000};

/// The last line with text on it, which is where a program that could not start says why.
std::string last_words(const terminal::Grid& grid) {
    for (std::int64_t line = grid.end() - 1; line >= grid.top(); --line) {
        if (std::string text = text_in(grid, line_at(grid, {line, 0})); !text.empty()) return text;
    }
    return {};
}

} // namespace

struct TerminalPanel::Tab {
    Program program;
    std::unique_ptr<Session> session;
    terminal::ScreenView view;
    /// As the program has been told.
    bool has_focus = false;
};

TerminalPanel::TerminalPanel(Context& context, LogBook& log) : context_(context), log_(log) {}

TerminalPanel::~TerminalPanel() {
    // All at once, so that they share the time that each is given to end.
    for (const std::unique_ptr<Tab>& tab : tabs_) tab->session->stop();
}

const char* TerminalPanel::icon() const {
    return icon::square_terminal;
}

void TerminalPanel::add_shell() {
    const std::string shell = terminal::users_shell();
    waiting_.push_back({.name = std::string{file_name_in(shell)}, .arguments = {shell}});
}

bool TerminalPanel::open(const std::string& path, std::uint32_t line) {
    const std::string editor = terminal::users_editor();
    terminal::EditCommand command = terminal::edit_command(editor, path, line);
    if (command.is_graphical || !terminal::is_text_file(context_.workspace.root() / path)) return false;
    if (!return_to(path, line)) waiting_.push_back({editor, std::move(command.arguments), path, line});
    return true;
}

/// A second editor on a file would warn of the first, so that one is shown if it can be brought to the line.
bool TerminalPanel::return_to(const std::string& path, std::uint32_t line) {
    for (std::size_t index = tabs_.size(); index-- > 0;) {
        Tab& tab = *tabs_[index];
        if (tab.program.file != path) continue;
        // Off the alternate screen, it may be a shell that reads the keys.
        const bool is_listening = line != 0 && tab.session->emulator().modes().is_alternate;
        const std::string keys = is_listening ? terminal::keys_to_line(tab.program.name, line) : "";
        if (keys.empty() && line != 0 && line != tab.program.line) continue;
        tab.view.type(keys);
        if (line != 0) tab.program.line = line;
        shown_ = index;
        return true;
    }
    return false;
}

void TerminalPanel::start_waiting(TerminalSize size) {
    for (Program& program : std::exchange(waiting_, {})) {
        auto session =
            Session::start({.arguments = program.arguments, .folder = context_.workspace.root(), .size = size});
        if (!session) {
            report(program, session.error().message);
            continue;
        }
        const terminal::ScreenView view{(*session)->emulator(), context_.window};
        shown_ = tabs_.size();
        tabs_.push_back(std::make_unique<Tab>(std::move(program), std::move(*session), view));
    }
}

void TerminalPanel::close(std::size_t index) {
    tabs_[index]->session->stop();
    closing_.push_back(std::move(tabs_[index]));
    tabs_.erase(tabs_.begin() + static_cast<std::ptrdiff_t>(index));
    if (shown_ > 0 && (index < shown_ || shown_ == tabs_.size())) --shown_;
}

void TerminalPanel::report(const Program& program, const std::string& message) {
    log_.add(LogLine{.level = LogLevel::Warn, .channel = "terminal", .message = message});
    // Otherwise a double click would seem to have done nothing.
    if (!program.file.empty()) context_.notices.show(Notices::Kind::Failed, message);
}

void TerminalPanel::drop_ended() {
    for (std::size_t index = tabs_.size(); index-- > 0;) {
        const Tab& tab = *tabs_[index];
        const std::optional<ExitStatus>& ending = tab.session->ending();
        if (!ending) continue;
        if (!ending->succeeded()) {
            const std::string cause = tab.program.file.empty() ? "" : last_words(tab.session->emulator().grid());
            report(tab.program, terminal::failure_of(tab.program.name, *ending, cause));
        }
        close(index);
    }
    std::erase_if(closing_, [](const auto& tab) { return tab->session->ending().has_value(); });
}

bool TerminalPanel::update() {
    // While the editor sleeps nothing is drawn, and nothing about the panel changes.
    const bool is_shown = frame_drawn_ == ImGui::GetFrameCount();
    const std::size_t count = tabs_.size();
    bool has_news = false;
    for (std::size_t index = 0; index < count; ++index) {
        Tab& tab = *tabs_[index];
        const bool is_in_sight = is_shown && index == shown_;
        const bool has_focus = is_in_sight && had_focus_;
        if (std::exchange(tab.has_focus, has_focus) != has_focus) tab.session->emulator().set_focus(has_focus);
        const Session::Activity activity = tab.session->pump(Session::Clock::now() + (time_for_terminals / count));
        has_news |= activity == Session::Activity::Flooding || (is_in_sight && activity == Session::Activity::Printed);
    }
    for (const std::unique_ptr<Tab>& tab : closing_) tab->session->pump(Session::Clock::now());
    drop_ended();
    drops_text_ = false;
    return has_news || tabs_.size() != count;
}

std::string TerminalPanel::busy_program() const {
    for (const std::unique_ptr<Tab>& tab : tabs_) {
        if (!tab->program.file.empty()) return tab->program.file;
        if (tab->session->emulator().modes().is_alternate) return tab->program.name;
    }
    return {};
}

KeyFocus TerminalPanel::key_focus() const {
    return tabs_.empty() ? KeyFocus::OtherPanel : KeyFocus::Terminal;
}

bool TerminalPanel::take_event(const WindowEvent& event) {
    using namespace window_event;
    if (const auto* focus = std::get_if<Focus>(&event)) has_window_focus_ = focus->gained;
    if (tabs_.empty() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return false;
    terminal::ScreenView& view = tabs_[shown_]->view;
    if (const auto* stroke = std::get_if<Keystroke>(&event)) {
        drops_text_ = view.take_key(*stroke) && (stroke->ctrl || stroke->alt);
        return true;
    }
    if (const auto* text = std::get_if<Text>(&event)) {
        if (!std::exchange(drops_text_, false)) view.type(text->text);
        return true;
    }
    const auto* button = std::get_if<Button>(&event);
    return button != nullptr && button->button.device() == InputButton::Device::Keyboard;
}

void TerminalPanel::draw() {
    frame_drawn_ = ImGui::GetFrameCount();
    const bool is_focused = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
    // The window's focus is only heard of while the panel has its own.
    if (!is_focused) has_window_focus_ = true;
    had_focus_ = is_focused && has_window_focus_;
    if (tabs_.empty() && waiting_.empty()) return draw_invitation();

    draw_tabs(had_focus_);
    const TerminalSize size = terminal::ScreenView::size_of_room();
    start_waiting(size);
    if (tabs_.empty()) return;
    tabs_[shown_]->session->resize(size);
    tabs_[shown_]->view.draw(had_focus_);
}

void TerminalPanel::draw_tabs(bool has_focus) {
    std::vector<terminal::TabLabel> labels;
    for (const std::unique_ptr<Tab>& tab : tabs_) {
        const Program& program = tab->program;
        const std::string& title = tab->session->emulator().title();
        if (program.file.empty()) {
            labels.push_back({icon::terminal, title.empty() ? program.name : title});
        } else {
            labels.push_back({icon::pencil, file_name_in(program.file)});
        }
    }
    const terminal::TabWishes wishes = draw_tab_strip(labels, shown_, has_focus);
    shown_ = wishes.show.value_or(shown_);
    if (wishes.close) close(*wishes.close);
    if (wishes.add_shell) add_shell();
}

void TerminalPanel::draw_invitation() {
    const ImVec2 middle = ImGui::GetCursorScreenPos() + (ImGui::GetContentRegionAvail() / 2);
    ui::placeholder(icon(), "Run a shell, an editor or a coding agent in the project's folder");
    const float width = px(96);
    ImGui::SetCursorScreenPos(middle + ImVec2{-width / 2, px(36)});
    if (ui::button("Shell", ui::Tone::Primary, width, icon::terminal)) add_shell();
}

} // namespace troupe::editor
