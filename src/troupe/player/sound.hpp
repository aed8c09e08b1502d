#pragma once

namespace troupe {
class App;
struct RunOptions;
} // namespace troupe

namespace troupe::player {

class JsonWriter;

/// A run's sound: the device, if it has one, and what was played.
class Sound {
public:
    void start(App& app, const RunOptions& options);
    /// The report's `sounds`.
    void write_played(JsonWriter& json) const;
};

} // namespace troupe::player
