#include "troupe/audio/audio_module.hpp"

#include "troupe/assets/asset_codec.hpp"
#include "troupe/audio/audio.hpp"
#include "troupe/audio/audio_player.hpp"
#include "troupe/script/script_module.hpp"

#include <format>
#include <optional>
#include <stdexcept>

namespace troupe {
namespace {

class AudioExtension final : public ScriptExtension {
    [[nodiscard]] std::string_view name() const override { return AudioModule::module_name; }

    void declare(ScriptApi& api) override {
        using Number = std::optional<double>;
        using Bus = std::optional<std::string>;
        api.section("Audio");
        api.action<std::string, Number, Bus>("play_sound", {"path:asset", "volume=1", R"(bus="Sfx")"},
                                             "Plays a sound once. The volume is a linear gain.");
        api.action<std::string, double>("play_sound_at_volume", {"path:asset", "volume"},
                                        "Plays a sound once, on the `Sfx` bus.");
        api.action<std::string, Number, Bus>(
            "play_sound_looping", {"path:asset", "volume=1", R"(bus="Sfx")"},
            "Loops a sound for as long as this entity lives. If it loops that sound already, sets its volume and bus.");
        api.action<std::string, Number, Number>(
            "play_music", {"path:asset", "volume=1", "fade_in=0"},
            "Loops a track on the `Music` bus, in place of the current one. The fade is in seconds.");
        api.action<Number>("stop_music", {"fade_out=0"}, "Stops the music, over that many seconds.");
        api.action<>("stop_all_sounds", {}, "Stops every sound, loop and track.");
        api.action<std::string, double>(
            "set_bus_volume", {"bus", "volume"},
            "Sets the gain of `Sfx`, `Music`, `Ambient`, `Voice` or `Ui`, or of `Master`, which is over them all.");
        api.function("play_audio", {"who"},
                     "Plays once a random clip of that entity's `AudioPlayer`, or of this one's.",
                     [](CommandContext& context, std::optional<Who> who) {
                         context.push_command({.name = "play_audio", .target = std::move(who)});
                     });
    }
};

/// `action` can send any arguments. One with no `fallback` is required.
template <class T>
T argument(const ScriptAction& action, std::string_view name, std::optional<T> fallback = {}) {
    std::optional<T> value = action.args.contains(name) ? action.get<T>(name) : std::move(fallback);
    if (value) return std::move(*value);
    throw std::invalid_argument{std::format("the action `{}` needs a {} as `{}`", action.name,
                                            std::is_same_v<T, double> ? "number" : "string", name)};
}

Audio::Request request_of(const ScriptAction& action) {
    return {.sound = argument<std::string>(action, "path"),
            .volume = argument<double>(action, "volume", 1),
            .bus = argument<std::string>(action, "bus", "Sfx"),
            .entity = action.target};
}

void observe_actions(App& app) {
    const auto observe = [&app](std::string_view name, void (*apply)(Audio&, const ScriptAction&)) {
        app.observe(name, [&app, apply](Scene& /*scene*/, const ScriptAction& action) {
            if (auto* audio = app.resource<Audio>()) apply(*audio, action);
        });
    };
    for (const char* name : {"play_sound", "play_sound_at_volume"}) {
        observe(name, [](Audio& audio, const ScriptAction& action) { audio.play(request_of(action)); });
    }
    observe("play_sound_looping", [](Audio& audio, const ScriptAction& action) { audio.loop(request_of(action)); });
    observe("play_music", [](Audio& audio, const ScriptAction& action) {
        Audio::Request request = request_of(action);
        request.bus = "Music";
        audio.play_music(request, argument<double>(action, "fade_in", 0));
    });
    observe("stop_music", [](Audio& audio, const ScriptAction& action) {
        audio.stop_music(argument<double>(action, "fade_out", 0), action.target);
    });
    observe("stop_all_sounds", [](Audio& audio, const ScriptAction& /*action*/) { audio.stop_all(); });
    observe("set_bus_volume", [](Audio& audio, const ScriptAction& action) {
        const auto bus = argument<std::string>(action, "bus");
        audio.set_bus_volume(bus, argument<double>(action, "volume"), action.target);
    });
    observe("play_audio", [](Audio& audio, const ScriptAction& action) { audio.play_clip_of(action.target); });
}

} // namespace

void AudioModule::build(App& app) {
    app.add_module<ScriptModule>();
    describe_asset_ref<SoundData>(app.types(), AssetKind::Sound);
    app.types()
        .add<AudioPlayer>("AudioPlayer")
        .field<&AudioPlayer::clips>("clips")
        .field<&AudioPlayer::volume>("volume")
        .field<&AudioPlayer::bus>("bus")
        .addable();
    app.insert_resource<Audio>(app);
    app.resource<ScriptExtensions>()->add<AudioExtension>();
    observe_actions(app);
    app.add_system(Schedule::Last, [](App& world) {
        if (auto* audio = world.resource<Audio>()) audio->finish_frame();
    });
}

} // namespace troupe
