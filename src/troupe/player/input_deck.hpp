#pragma once

#include "troupe/player/input_file.hpp"
#include "troupe/player/recorder.hpp"
#include "troupe/player/run_game.hpp"
#include "troupe/world/input.hpp"

#include <expected>
#include <optional>
#include <string>
#include <vector>

namespace troupe::player {

/// Plays a run's `--input`, and writes its `--record`.
class InputDeck {
public:
    /// Reads the input file, and puts what a recording says of its run into `options`, which must outlive it.
    explicit InputDeck(RunOptions& options);

    /// Gives `app` the saved data that the recording began with. Fails if the file could not be read.
    [[nodiscard]] std::expected<void, Diagnostic> start_playing(App& app);
    /// Call it when all else has loaded, so that a run which never starts leaves an older recording alone.
    [[nodiscard]] std::expected<void, Diagnostic> start_recording(App& app);

    /// Call them around each step, the first after all other input. It gives the frame's length: `dt`, unless the
    /// input file has another.
    [[nodiscard]] double before_frame(App& app, double dt);
    void after_frame(App& app);

    [[nodiscard]] const InputFile& played() const { return played_; }
    /// Whether the next frame is one of a recording that is played.
    [[nodiscard]] bool is_replaying(const App& app) const;
    /// Whether the recording had to be ended before the run was. That is reported as an error.
    [[nodiscard]] bool was_cut_short() const { return was_cut_short_; }

private:
    void check(App& app, const std::expected<void, Diagnostic>& written);

    const RunOptions* options_;
    InputFile played_;
    std::optional<Diagnostic> unread_;
    /// For the options that the recording has overruled.
    std::vector<std::string> warnings_;
    std::optional<Recorder> recorder_;
    bool was_cut_short_ = false;
    /// As the last frame left it, while a recording is played or made.
    Input settled_;
    /// In this frame.
    std::vector<std::string> reloaded_;
    bool has_warned_of_reload_ = false;
};

/// Fails unless a recording can take the place of what is at `options.record` with no loss.
[[nodiscard]] std::expected<void, Diagnostic> check_record_path(const RunOptions& options);

} // namespace troupe::player
