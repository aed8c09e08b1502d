#pragma once

#include "troupe/assets/sound_data.hpp"
#include "troupe/audio/sound_output.hpp"
#include "troupe/base/asset_ref.hpp"
#include "troupe/base/entity.hpp"

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

class App;

/// The sounds of one `App`: a resource that `AudioModule` adds. It follows them by the game's clock, so what it tells
/// is the same with an output and without. A file, volume, fade or bus that will not do is warned of once in the log.
/// Use it from the thread that steps the world.
class Audio {
public:
    struct Request {
        AssetRef<SoundData> sound;
        /// A linear gain.
        double volume = 1;
        std::string bus = "Sfx";
        /// Whom warnings name, and whose end is that of a loop; or none.
        Entity entity;
    };

    /// Its views last until the next call that is not const.
    struct Status {
        std::string_view path;
        std::string_view bus;
        Entity entity;
        float volume = 1;
        /// The volume, times its fade, its bus's volume and `Master`'s.
        float gain = 1;
        bool looping = false;
        /// It did not start, since there was no voice for it.
        bool skipped = false;
    };

    /// `app` must outlive it, and have an `AssetServer`.
    explicit Audio(App& app);
    ~Audio();
    Audio(const Audio&) = delete;
    Audio& operator=(const Audio&) = delete;

    void play(const Request& request);
    /// If the entity loops that sound already, this only sets its volume and bus.
    void loop(const Request& request);
    /// Loops in place of the current track, and outlives its entity. Fades are in seconds.
    void play_music(const Request& request, double fade_in = 0);
    /// Plays one of the clips of the entity's `AudioPlayer`, picked by a stream that the app's seed decides.
    void play_clip_of(Entity entity);

    /// Here and below, `asker` is whom a warning names.
    void stop_music(double fade_out = 0, Entity asker = {});
    void stop_all();
    void set_bus_volume(std::string_view bus, double volume, Entity asker = {});
    /// Stops all at once, and puts the buses and the random stream back as they began: for after `Scene::restore`.
    void reset();

    /// In the order in which they started.
    [[nodiscard]] std::vector<Status> playing() const;
    /// Calls `listener`, which must not call back, for each sound that starts or is skipped.
    void on_play(std::function<void(const Status&)> listener);

    /// Replaces the output; null leaves none, and then nothing is mixed. What is playing starts over on the new one.
    /// Throws `std::invalid_argument` if its rate is outside the limits.
    void set_output(std::unique_ptr<SoundOutput> output);

    /// Ends what is over, follows reloads, and starts this frame's sounds on the output, all at the same sample.
    /// `AudioModule` calls it in `Schedule::Last`.
    void finish_frame();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe
