#include "troupe/graph_wasm/abi.hpp"

#include "troupe/base/text.hpp"

namespace troupe::wasm {

std::string quotable(std::string_view text, std::size_t max_bytes) {
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        if (result.size() >= max_bytes) return result + "...";
        const char32_t code = decode_utf8(text, at);
        append_utf8(result, code < 0x20 || (code >= 0x7F && code < 0xA0) ? U' ' : code);
    }
    return result;
}

} // namespace troupe::wasm
