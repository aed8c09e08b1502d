#include "troupe/player/input_deck.hpp"

#include "troupe/api/saved_data.hpp"
#include "troupe/assets/asset_database.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/base/log.hpp"
#include "troupe/player/clicks.hpp"
#include "troupe/player/output_path.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

namespace troupe::player {
namespace {

/// All that the player does to `input`, and not what the game does.
void copy_devices(Input from, Input& input) {
    from.map = std::move(input.map);
    from.cursor_locked = input.cursor_locked;
    input = std::move(from);
}

/// No display keeps finer time, and it takes half the digits.
double in_whole_microseconds(double dt) {
    return std::max(std::round(dt * 1e6), 1.0) / 1e6;
}

void warn_of_input(App& app, std::string_view message) {
    app.log().write({.level = LogLevel::Warn, .channel = "input", .message = message});
}

} // namespace

InputDeck::InputDeck(RunOptions& options) : options_(&options) {
    if (!options.input) return;
    std::expected<InputFile, Diagnostic> read = InputFile::read(*options.input);
    if (!read) {
        unread_ = std::move(read.error());
        return;
    }
    played_ = std::move(*read);
    const auto& [seed, count, saved, frames] = played_.conditions();
    const auto overrule = [this](std::string_view flag, std::uint64_t recorded) {
        warnings_.push_back(std::format("`--{0}` has no effect, since the input file's {0} is {1}", flag, recorded));
    };
    if (seed && options.seed != 0 && options.seed != seed) overrule("seed", *seed);
    if (count && options.count && options.count != count) overrule("count", *count);
    options.seed = seed.value_or(options.seed);
    if (count) options.count = count;
    if (!options.frames) options.frames = frames;
    if (saved) {
        options.data.reset();
        options.saves_for_player = false;
    }
}

std::expected<void, Diagnostic> InputDeck::start_playing(App& app) {
    if (unread_) return std::unexpected{*unread_};
    for (const std::string& warning : warnings_) warn_of_input(app, warning);
    if (const auto& saved = played_.conditions().saved) {
        // As when they are read from their file, a limit does not lose them.
        constexpr Limits unlimited{.value_bytes = UINT64_MAX};
        for (const auto& [key, value] : *saved) {
            const auto kept = app.resource<SavedData>()->set(key, value, unlimited);
            if (!kept) warn_of_input(app, std::format("the saved value `{:.80}` is left out: {}", key, kept.error()));
        }
    }
    return {};
}

std::expected<void, Diagnostic> InputDeck::start_recording(App& app) {
    if (!options_->record) return {};
    app.log().on_line([this](const LogLine& line) {
        const bool is_of_prefab = line.channel == AssetModule::module_name && kind_of(line.file) == AssetKind::Prefab;
        if (recorder_ && (line.is_reload || is_of_prefab))
            reloaded_.emplace_back(is_of_prefab ? line.file : line.script);
    });
    const InputFile::Conditions conditions{app.seed(), options_->count, app.resource<SavedData>()->entries()};
    return Recorder::open(*options_->record, conditions).transform([this](Recorder opened) {
        recorder_ = std::move(opened);
    });
}

bool InputDeck::is_replaying(const App& app) const {
    return app.time().frame < played_.conditions().frames.value_or(0);
}

double InputDeck::before_frame(App& app, double dt) {
    Input& input = *app.resource<Input>();
    // Whoever watches a replay must not disturb it.
    if (is_replaying(app)) copy_devices(settled_, input);
    const std::span<const InputFile::Event> events = played_.feed(app);
    const bool is_measured = options_->window && !options_->dt;
    dt = played_.dt_of(app.time().frame + 1).value_or(recorder_ && is_measured ? in_whole_microseconds(dt) : dt);
    if (!recorder_) return dt;

    // The game gets what is written rather than what happened, so that it and its replay cannot differ by a rounding.
    recorder_->add_input(settled_, input);
    copy_devices(settled_, input);
    for (const InputFile::Event& event : events) {
        if (event.interacts_with) recorder_->add_named("interact", *event.interacts_with);
    }
    // Before the frame, so that one which crashes or hangs can be played again.
    check(app, recorder_->write_frame(dt));
    return dt;
}

void InputDeck::after_frame(App& app) {
    if (recorder_ || played_.has_clicks()) settle_view(app);
    if (recorder_ || is_replaying(app)) settled_ = *app.resource<Input>();
    for (const std::string& path : std::exchange(reloaded_, {})) {
        if (recorder_) check(app, recorder_->write_reload(path));
        if (std::exchange(has_warned_of_reload_, true)) continue;
        warn_of_input(app, std::format("`{}` was reloaded, which a recording cannot repeat: its replay will use the "
                                       "files as they are then, from the first frame on",
                                       path));
    }
}

void InputDeck::check(App& app, const std::expected<void, Diagnostic>& written) {
    if (written) return;
    recorder_.reset();
    was_cut_short_ = true;
    app.log().report(written.error());
}

std::expected<void, Diagnostic> check_record_path(const RunOptions& options) {
    namespace fs = std::filesystem;
    const fs::path& path = *options.record;
    const auto refusal = [&](std::string_view cause) {
        return std::unexpected{Diagnostic{.message = std::format("cannot record to `{}`: {}", path.string(), cause)}};
    };
    std::error_code unknown;
    const auto resolved = [&](const fs::path& given) { return fs::weakly_canonical(absolute_path(given), unknown); };
    const fs::path file = resolved(path);
    const bool is_there = fs::exists(path, unknown);
    if (path == "-" || (is_there && !fs::is_regular_file(path, unknown))) return refusal("a recording needs a file");
    for (const std::optional<fs::path>& used : {options.input, options.report, options.screenshot}) {
        if (used && (resolved(*used) == file || fs::equivalent(*used, path, unknown))) {
            return refusal("the run uses that file");
        }
    }
    if (is_existing_asset(path)) {
        return refusal("that would replace a script, a scene or another asset");
    }
    return {};
}

} // namespace troupe::player
