#pragma once

#include "troupe/audio/sound_output.hpp"

#include <memory>

namespace troupe {

/// The system's default sound card, for `Audio::set_output`: stereo 32-bit floats at 48,000 Hz. SDL is not started
/// until it is opened, and leaves the process's signal handlers alone.
[[nodiscard]] std::unique_ptr<SoundOutput> make_sound_device();

} // namespace troupe
