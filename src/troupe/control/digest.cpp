#include "troupe/control/digest.hpp"

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>
#include <format>

namespace troupe::control {

std::string sha256(std::string_view bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
    std::string text;
    for (const unsigned char byte : digest) text += std::format("{:02x}", byte);
    return text;
}

std::string base64(std::string_view bytes) {
    // The NUL that OpenSSL adds falls on the string's own.
    std::string text((bytes.size() + 2) / 3 * 4, '\0');
    EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), reinterpret_cast<const unsigned char*>(bytes.data()),
                    static_cast<int>(bytes.size()));
    return text;
}

} // namespace troupe::control
