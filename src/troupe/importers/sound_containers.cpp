#include "troupe/importers/sound_containers.hpp"

#include <ogg/ogg.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <ranges>

namespace troupe::importers {
namespace {

std::uint64_t little_endian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (const char byte : bytes | std::views::reverse) value = (value << 8U) | static_cast<unsigned char>(byte);
    return value;
}

bool wav_is_cut_short(std::string_view bytes) {
    constexpr std::size_t file_header = 12;
    constexpr std::size_t chunk_header = 8;
    // A program that writes to a pipe cannot go back to fill the size in, and gives one of about 2 or 4 GiB.
    constexpr std::uint64_t size_unknown = 0x7FFF'0000;
    for (std::uint64_t at = file_header; at + chunk_header <= bytes.size();) {
        const std::uint64_t size = little_endian(bytes.substr(at + 4, 4));
        const std::uint64_t end = at + chunk_header + size;
        if (bytes.substr(at, 4) == "data") return size < size_unknown && end > bytes.size();
        at = end + (size % 2);
    }
    return false;
}

/// libogg checks each page's sum. What follows the end of the first stream, such as a tag, does not matter.
Framing framing_of_ogg(std::string_view bytes) {
    constexpr std::size_t block_size = 1U << 16U;
    ogg_sync_state sync{};
    ogg_sync_init(&sync);
    const std::unique_ptr<ogg_sync_state, int (*)(ogg_sync_state*)> cleanup{&sync, ogg_sync_clear};
    while (true) {
        ogg_page page{};
        const int found = ogg_sync_pageout(&sync, &page);
        if (found < 0) return Framing::Damaged;
        if (found > 0 && ogg_page_eos(&page) != 0) return Framing::Whole;
        if (found > 0) continue;
        if (bytes.empty()) return Framing::CutShort;
        char* const buffer = ogg_sync_buffer(&sync, block_size);
        if (buffer == nullptr) throw std::bad_alloc{};
        const std::size_t size = bytes.copy(buffer, block_size);
        ogg_sync_wrote(&sync, static_cast<long>(size));
        bytes.remove_prefix(size);
    }
}

} // namespace

Framing framing_of(std::string_view bytes) {
    if (bytes.starts_with("OggS")) return framing_of_ogg(bytes);
    return bytes.starts_with("RIFF") && wav_is_cut_short(bytes) ? Framing::CutShort : Framing::Whole;
}

bool mp3_states_its_length(std::string_view bytes) {
    constexpr std::size_t id3_header = 10;
    if (bytes.starts_with("ID3") && bytes.size() >= id3_header) {
        std::size_t size = 0;
        for (const char byte : bytes.substr(6, 4)) size = (size << 7U) | (static_cast<unsigned char>(byte) & 0x7FU);
        bytes.remove_prefix(std::min(id3_header + size, bytes.size()));
    }
    // It follows the first frame's header and side information.
    const std::string_view start = bytes.substr(0, 42);
    return start.contains("Xing") || start.contains("Info");
}

} // namespace troupe::importers
