#include "troupe/script/hash.hpp"

#include <xxhash.h>

#include <array>

namespace troupe::script {

std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
    const std::array words{hash, word};
    return XXH3_64bits(words.data(), sizeof words);
}

std::uint64_t mix(std::uint64_t hash, std::string_view bytes) {
    return mix(hash, XXH3_64bits(bytes.data(), bytes.size()));
}

} // namespace troupe::script
