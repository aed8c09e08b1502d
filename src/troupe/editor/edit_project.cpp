#include "troupe/editor/edit_project.hpp"

#include "troupe/editor/control/control_socket.hpp"
#include "troupe/editor/shell/editor.hpp"
#include "troupe/editor/ui/preferences.hpp"
#include "troupe/player/console.hpp"
#include "troupe/player/data_folder.hpp"
#include "troupe/player/frame_clock.hpp"
#include "troupe/player/progress_meter.hpp"
#include "troupe/player/refuse.hpp"
#include "troupe/player/screenshot_path.hpp"
#include "troupe/player/target.hpp"
#include "troupe/render/progress_panel.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <chrono>
#include <format>
#include <thread>

namespace troupe {
namespace {

using editor::Editor;
using editor::Outcome;
using editor::Preferences;

/// Writes the preferences whenever they have changed and then held still, so that a crash does not lose them.
class PreferencesFile {
public:
    PreferencesFile(std::optional<std::filesystem::path> path, const Log& log)
        : path_(std::move(path)), saved_(path_ ? editor::load_preferences(*path_) : Preferences{}), current_(saved_) {
        if (const std::optional<Diagnostic> fault = path_.and_then(editor::find_preferences_fault)) {
            log.report(*fault);
            path_.reset();
        }
    }

    [[nodiscard]] Preferences& current() { return current_; }

    void save(const Window& window, std::ostream& err) {
        current_.maximised = window.is_maximised();
        if (!current_.maximised && !window.is_minimised()) {
            current_.window_width =
                static_cast<std::uint32_t>(static_cast<float>(window.size().width) / window.scale());
            current_.window_height =
                static_cast<std::uint32_t>(static_cast<float>(window.size().height) / window.scale());
        }
        if (!path_ || std::exchange(saved_, current_) == current_) return;
        if (const auto written = editor::save_preferences(*path_, current_); !written) {
            err << render(written.error()) << '\n';
            path_.reset();
        }
    }

private:
    std::optional<std::filesystem::path> path_;
    Preferences saved_;
    Preferences current_;
};

/// The log on standard error, for whoever started the editor from a shell.
class TerminalEcho {
public:
    explicit TerminalEcho(std::ostream& err) : progress(err, player::ProgressMeter::style_for(err)), console_(err) {
        log.on_line([this](const LogLine& line) { console_.show(line, frame); });
        log.on_problem([this](const Diagnostic& problem, std::string_view entity, std::uint64_t count) {
            console_.show(problem, entity, count);
        });
    }
    ~TerminalEcho() { flush(); }
    TerminalEcho(const TerminalEcho&) = delete;
    TerminalEcho& operator=(const TerminalEcho&) = delete;

    void flush() {
        progress.rest();
        console_.flush();
    }

    Log log;
    /// The game's.
    std::uint64_t frame = 0;
    player::ProgressMeter progress;

private:
    player::Console console_;
};

/// Keeps the window alive through long work, which stops the editor's own frames.
class BusyWindow {
public:
    BusyWindow(Window& window, player::ProgressMeter& meter) : window_(&window) {
        meter.also_show([this](std::string_view text, std::optional<float> fraction) {
            unread_.append_range(window_->poll());
            ProgressPanel::draw_backdrop(window_->size());
            panel_.draw(text, fraction, window_->size());
            window_->swap();
        });
    }
    BusyWindow(const BusyWindow&) = delete;
    BusyWindow& operator=(const BusyWindow&) = delete;

    /// As `Window::poll`, after what the user did during such work.
    [[nodiscard]] std::vector<WindowEvent> poll(double seconds) {
        unread_.append_range(window_->poll(unread_.empty() ? seconds : 0));
        return std::exchange(unread_, {});
    }

private:
    Window* window_;
    ProgressPanel panel_;
    std::vector<WindowEvent> unread_;
};

Outcome<> start_as_asked(editor::Workspace& workspace, const EditOptions& options) {
    if (options.select) {
        const Entity entity = workspace.app().scene().find(*options.select);
        if (!entity) {
            return std::unexpected{
                Diagnostic{.message = std::format("`--select`: no entity is named `{}`", *options.select)}};
        }
        workspace.selection().set(entity);
    }
    return options.play ? workspace.play() : Outcome<>{};
}

Outcome<> take_editor_picture(Editor& editor, Window& window, const EditOptions& options) {
    // ImGui takes a few frames to settle its layout, and only the last of them need be drawn.
    constexpr std::uint64_t frames_drawn = 4;
    const std::uint64_t frames = std::max(options.frames.value_or(0), frames_drawn);
    for (std::uint64_t frame = 0; frame < frames; ++frame) {
        editor.update({}, Time::fixed_dt);
        if (frames - frame <= frames_drawn) editor.draw();
    }
    return write_png(*options.screenshot, window.read());
}

/// False if it was interrupted.
bool run_editor_window(Editor& editor, Window& window, BusyWindow& busy, PreferencesFile& preferences,
                       TerminalEcho& terminal, editor::ControlSocket& control, std::uint64_t frames,
                       FunctionRef<bool()> interrupted, std::ostream& err) {
    using Clock = std::chrono::steady_clock;
    using namespace std::chrono_literals;
    // Asleep, it still follows the files and the control socket, and now and then repaints what another window may have
    // covered.
    constexpr double nap_seconds = 0.05;
    constexpr auto longest_undrawn = 1s;

    const std::shared_ptr<void> counting =
        editor.workspace().before_game_frame([&](App& game) { terminal.frame = game.time().frame + 1; });
    player::FrameClock clock;
    bool is_awake = true;
    Clock::time_point drawn;
    Clock::time_point saved = Clock::now();
    for (; frames > 0 && !editor.is_closed(); --frames) {
        if (interrupted()) return false;
        const std::vector<WindowEvent> events = busy.poll(is_awake ? 0 : nap_seconds);
        const Clock::time_point start = Clock::now();
        if (editor.workspace().play_state() == editor::PlayState::Stopped) terminal.frame = 0;
        const bool was_controlled = control.serve();
        is_awake = editor.update(events, clock.tick()) || was_controlled;
        terminal.flush();
        if (window.is_minimised() && events.empty()) {
            std::this_thread::sleep_until(start + 16ms);
        } else if (is_awake || start - drawn > longest_undrawn) {
            editor.draw();
            window.swap();
            drawn = start;
        }
        if (start - saved < 2s) continue;
        preferences.save(window, err);
        saved = start;
    }
    return editor.is_closed();
}

} // namespace

ExitStatus edit_project(const EditOptions& options, FunctionRef<bool()> interrupted, std::ostream& err) {
    // Before a window has flashed up.
    const auto target = player::find_target(options.path);
    if (!target) return player::refuse(err, target.error());
    if (options.screenshot) {
        const auto checked = player::check_screenshot_path(*options.screenshot, {.path = options.path}, *target);
        if (!checked) return player::refuse(err, checked.error());
    }
    const bool is_offscreen = options.screenshot.has_value();
    TerminalEcho terminal{err};
    std::optional<editor::ControlSocket> control;
    if (!is_offscreen) control.emplace(target->root, terminal.log);
    const auto user_file = [&](player::UserFolder folder, std::string_view name) {
        return is_offscreen ? std::nullopt
                            : player::user_folder(folder).transform([&](const auto& in) { return in / name; });
    };
    PreferencesFile preferences{user_file(player::UserFolder::Config, "editor.ron"), terminal.log};
    const Preferences& wanted = preferences.current();
    const auto window = Window::open({.title = "Troupe",
                                      .size = {wanted.window_width, wanted.window_height},
                                      .offscreen = is_offscreen,
                                      .maximised = wanted.maximised});
    if (!window) return player::refuse(err, window.error());
    std::optional<BusyWindow> busy;
    if (!is_offscreen) busy.emplace(**window, terminal.progress);
    const auto add_modules = [&](App& app) {
        terminal.progress.follow(app);
        if (options.setup) options.setup(app);
    };
    const auto editor = Editor::open({.path = options.path,
                                      .recovery_folder = user_file(player::UserFolder::State, "recovery"),
                                      .add_modules = add_modules,
                                      .plays_sound = !is_offscreen},
                                     {**window, preferences.current(), &terminal.log});
    terminal.progress.rest();
    if (!editor) return player::refuse(err, editor.error());

    Outcome<> done = start_as_asked((*editor)->workspace(), options);
    if (done && is_offscreen) done = take_editor_picture(**editor, **window, options);
    terminal.progress.rest();
    if (!done) return player::refuse(err, done.error());
    if (is_offscreen) return ExitStatus::Success;
    const std::shared_ptr<void> attached = control->attach((*editor)->workspace());
    if (!run_editor_window(**editor, **window, *busy, preferences, terminal, *control,
                           options.frames.value_or(UINT64_MAX), interrupted, err)) {
        (*editor)->workspace().keep_for_recovery();
    }
    preferences.save(**window, err);
    return ExitStatus::Success;
}

} // namespace troupe
