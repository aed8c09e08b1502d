#include "troupe/script/hash.hpp"

#include <xxhash.h>

#include <array>
#include <bit>
#include <cmath>

namespace troupe::script {

std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
    const std::array words{hash, word};
    return XXH3_64bits(words.data(), sizeof words);
}

std::uint64_t mix(std::uint64_t hash, std::string_view bytes) {
    return mix(hash, XXH3_64bits(bytes.data(), bytes.size()));
}

std::uint64_t word_of(double number) {
    return std::isnan(number) ? ~0ULL : std::bit_cast<std::uint64_t>(number);
}

} // namespace troupe::script
