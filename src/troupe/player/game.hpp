#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/player/console.hpp"
#include "troupe/player/error_notice.hpp"
#include "troupe/player/frame_times.hpp"
#include "troupe/player/input_deck.hpp"
#include "troupe/player/log_record.hpp"
#include "troupe/player/problem_rows.hpp"
#include "troupe/player/progress_meter.hpp"
#include "troupe/player/run_game.hpp"
#include "troupe/player/screen.hpp"
#include "troupe/player/sound.hpp"
#include "troupe/player/target.hpp"
#include "troupe/world/app.hpp"

#include <expected>
#include <vector>

namespace troupe::player {

class Pilot;

/// One run: its world, and what has happened in it.
class Game {
public:
    /// The log is shown on `err`.
    Game(const RunOptions& options, Target target, std::ostream& err);

    /// Fills the scene, and opens the window if there is to be one. False if either cannot be done, and then the last
    /// of `errors` says why.
    [[nodiscard]] bool load();
    void play(FunctionRef<bool()> interrupted, Pilot* pilot = nullptr);
    /// Whether it has quit, or run all its frames.
    [[nodiscard]] bool is_over() const;
    /// One frame of `play`. It lasts `dt` seconds, unless the input file says otherwise.
    void step(double dt);
    /// If the options ask for one. False if it cannot be written, and then the last of `errors` says why.
    [[nodiscard]] bool save_screenshot();
    /// Those that the options ask for, in creation order. Warns of a name that none has.
    [[nodiscard]] std::vector<Entity> select_shown();
    /// Its window, or else one that is not seen.
    [[nodiscard]] std::expected<Screen*, Diagnostic> screen();

    [[nodiscard]] const RunOptions& options() const { return options_; }
    [[nodiscard]] App& app() { return app_; }
    [[nodiscard]] const App& app() const { return app_; }
    [[nodiscard]] const ProblemRows& errors() const { return errors_; }
    /// Empty unless the options ask for a report.
    [[nodiscard]] const LogRecord& logs() const { return logs_; }
    [[nodiscard]] const FrameTimes& frame_times() const { return frame_times_; }
    [[nodiscard]] const InputDeck& deck() const { return deck_; }
    [[nodiscard]] const Sound& sound() const { return sound_; }

private:
    std::expected<void, Diagnostic> load_target();
    std::expected<void, Diagnostic> open_saved_data(std::string_view game);
    std::expected<void, Diagnostic> spawn_scripts();
    std::expected<void, Diagnostic> spawn_objects();
    std::expected<void, Diagnostic> spawn_crowd(FunctionRef<void(Entity)> equip);
    std::expected<void, Diagnostic> prepare_to_draw();
    std::expected<void, Diagnostic> open_screen(bool offscreen);
    void play_in_window(FunctionRef<bool()> interrupted, Pilot* pilot);
    void show_progress(std::string_view text, std::optional<float> fraction);
    /// After loading, and after each frame.
    void flush();
    void on_line(const LogLine& line);
    void on_problem(const Diagnostic& problem, std::string_view entity, std::uint64_t count);
    void warn(std::string_view message);

    RunOptions options_;
    Target target_;
    std::string title_;
    InputDeck deck_;
    Console console_;
    ProgressMeter progress_;
    LogRecord logs_;
    ProblemRows errors_;
    ErrorNotice notice_;
    FrameTimes frame_times_;
    /// After those, since it may log until it is gone.
    App app_;
    Sound sound_;
    /// Null unless something is drawn.
    std::unique_ptr<Screen> screen_;
    bool has_tried_window_ = false;
};

} // namespace troupe::player
