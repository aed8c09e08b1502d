#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace troupe {
class App;
struct RunOptions;
} // namespace troupe

namespace troupe::player {

class JsonWriter;

/// A run's sound: the device, if it has one, and what was played.
class Sound {
public:
    /// It must then stay where it is for as long as `app` is stepped.
    void start(App& app, const RunOptions& options);
    /// The value of the report's `sounds`, and then the keys `sounds_dropped` and `sounds_playing`.
    void write_played(JsonWriter& json) const;

private:
    struct Played {
        std::uint64_t frame = 0;
        std::string path;
        std::string entity;
        std::string bus;
        float volume = 1;
        bool looping = false;
        bool skipped = false;
    };

    const App* app_ = nullptr;
    std::vector<Played> played_;
    std::uint64_t dropped_ = 0;
};

} // namespace troupe::player
