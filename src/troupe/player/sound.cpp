#include "troupe/player/sound.hpp"

#include "troupe/player/json_writer.hpp"

namespace troupe::player {

void Sound::start(App& /*app*/, const RunOptions& /*options*/) {}

void Sound::write_played(JsonWriter& json) const {
    json.begin_array();
    json.end();
}

} // namespace troupe::player
