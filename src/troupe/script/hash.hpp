#pragma once

// Hashes that are the same in every process, for ids and the state hash.

#include <cstdint>
#include <string_view>

namespace troupe::script {

[[nodiscard]] std::uint64_t mix(std::uint64_t hash, std::uint64_t word);
[[nodiscard]] std::uint64_t mix(std::uint64_t hash, std::string_view bytes);
/// The word to mix in for a float: its bits, with all NaNs alike.
[[nodiscard]] std::uint64_t word_of(double number);

} // namespace troupe::script
