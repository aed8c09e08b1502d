#pragma once

// What libsndfile does not tell about a file's framing.

#include <cstdint>
#include <string_view>

namespace troupe::importers {

enum class Framing : std::uint8_t { Whole, CutShort, Damaged };

/// Of a WAV or Ogg file, which libsndfile reads as a shorter sound if a part is lost. Any other counts as whole.
[[nodiscard]] Framing framing_of(std::string_view bytes);

/// Without a Xing header, the length of an MP3 is a guess from its size.
[[nodiscard]] bool mp3_states_its_length(std::string_view bytes);

} // namespace troupe::importers
