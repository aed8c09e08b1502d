#include "troupe/baked/pack.hpp"

#include "troupe/baked/envelope.hpp"

#include <algorithm>
#include <filesystem>

namespace troupe::baked {
namespace {

bool stays_inside(std::string_view text) {
    const std::filesystem::path path{text};
    return !text.empty() && !text.contains('\0') && path.is_relative() &&
           std::ranges::none_of(path, [](const std::filesystem::path& step) { return step == ".."; });
}

} // namespace

// Before each file stands a true byte, and after the last a false one, so that a pack cut anywhere is known.
std::string empty_pack() {
    ByteWriter writer = begin_file("game");
    writer.write(false);
    return std::move(writer.bytes);
}

void add_to_pack(std::string& pack, PackedFile file) {
    pack.pop_back();
    ByteWriter writer{std::move(pack)};
    writer.write(true);
    writer.write(file.path);
    writer.write(file.bytes);
    writer.write(false);
    pack = std::move(writer.bytes);
}

std::expected<std::vector<PackedFile>, std::string> read_pack(std::string_view pack) {
    auto files = read_whole("game", pack, [](ByteReader& reader) {
        std::vector<PackedFile> read;
        while (reader.next<bool>()) read.push_back({reader.next<std::string_view>(), reader.next<std::string_view>()});
        return read;
    });
    if (files && !std::ranges::all_of(*files, stays_inside, &PackedFile::path)) {
        return std::unexpected{"it names a file outside the game"};
    }
    return files;
}

} // namespace troupe::baked
