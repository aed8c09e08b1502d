#include "troupe/player/sound.hpp"

#include "troupe/player/json_writer.hpp"
#include "troupe/player/run_game.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#if TROUPE_HAS_AUDIO
#include "troupe/audio/audio.hpp"
#endif
#if TROUPE_HAS_PLATFORM
#include "troupe/platform/sound_device.hpp"
#endif

namespace troupe::player {
namespace {

void write_playing(JsonWriter& json, [[maybe_unused]] const App& app) {
    json.begin_array(JsonWriter::Layout::LinePerItem);
#if TROUPE_HAS_AUDIO
    if (const auto* audio = app.resource<Audio>()) {
        for (const Audio::Status& sound : audio->playing()) {
            json.begin_object();
            json.key("path").string(sound.path);
            json.key("bus").string(sound.bus);
            json.key("gain").number(sound.gain);
            json.end();
        }
    }
#endif
    json.end();
}

} // namespace

void Sound::start(App& app, [[maybe_unused]] const RunOptions& options) {
    app_ = &app;
#if TROUPE_HAS_AUDIO
    auto* const audio = app.resource<Audio>();
    if (audio == nullptr) return;
#if TROUPE_HAS_PLATFORM
    if (options.plays_sound) audio->set_output(make_sound_device());
#endif
    if (!options.report) return;
    audio->on_play([this](const Audio::Status& sound) {
        constexpr std::size_t most_listed = 10'000;
        if (played_.size() == most_listed) {
            ++dropped_;
            return;
        }
        played_.push_back({.frame = app_->time().frame,
                           .path = std::string{sound.path},
                           .entity = std::string{app_->scene().name_of(sound.entity)},
                           .bus = std::string{sound.bus},
                           .volume = sound.volume,
                           .looping = sound.looping,
                           .skipped = sound.skipped});
    });
#endif
}

void Sound::write_played(JsonWriter& json) const {
    json.begin_array(JsonWriter::Layout::LinePerItem);
    for (const Played& sound : played_) {
        json.begin_object();
        json.key("frame").number(sound.frame);
        json.key("path").string(sound.path);
        json.key("entity").string_or_null(sound.entity);
        json.key("bus").string(sound.bus);
        json.key("volume").number(sound.volume);
        json.key("looping").boolean(sound.looping);
        json.key("skipped").boolean(sound.skipped);
        json.end();
    }
    json.end();
    json.key("sounds_dropped").number(dropped_);
    write_playing(json.key("sounds_playing"), *app_);
}

} // namespace troupe::player
