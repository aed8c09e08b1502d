#include "troupe/platform/png.hpp"

#include "troupe/base/file.hpp"
#include "troupe/platform/window.hpp"

#include <SDL3/SDL_error.h>
#include <SDL3/SDL_iostream.h>
#include <SDL3/SDL_surface.h>

#include <climits>
#include <format>
#include <fstream>

namespace troupe {
namespace {

using namespace std::string_view_literals;

/// A whole `tEXt` chunk, with its length and checksum. It follows the signature and the header chunk.
constexpr std::string_view mark = "\0\0\0\x0ftEXtSoftware\0Troupe\xe6\x89\x07\x1a"sv;
constexpr std::size_t mark_offset = 33;

} // namespace

std::expected<std::string, std::string> encode_png(const ImageData& image) {
    const std::uint64_t pixels = std::uint64_t{image.width} * image.height;
    if (pixels == 0 || pixels > INT_MAX / 4 || image.rgba.size() != pixels * 4) {
        return std::unexpected{
            std::format("{} bytes are no picture of {} by {}", image.rgba.size(), image.width, image.height)};
    }
    const auto width = static_cast<int>(image.width);
    // SDL only reads the pixels.
    const std::unique_ptr<SDL_Surface, decltype(&SDL_DestroySurface)> surface{
        SDL_CreateSurfaceFrom(width, static_cast<int>(image.height), SDL_PIXELFORMAT_RGBA32,
                              const_cast<std::uint8_t*>(image.rgba.data()), width * 4),
        SDL_DestroySurface};
    const std::unique_ptr<SDL_IOStream, decltype(&SDL_CloseIO)> stream{SDL_IOFromDynamicMem(), SDL_CloseIO};
    if (!surface || !stream || !SDL_SavePNG_IO(surface.get(), stream.get(), false)) {
        return std::unexpected{SDL_GetError()};
    }
    std::string bytes(static_cast<std::size_t>(SDL_TellIO(stream.get())), '\0');
    SDL_SeekIO(stream.get(), 0, SDL_IO_SEEK_SET);
    SDL_ReadIO(stream.get(), bytes.data(), bytes.size());
    return bytes.insert(mark_offset, mark);
}

std::expected<void, Diagnostic> write_png(const std::filesystem::path& path, const ImageData& image) {
    const auto failure = [&](const std::string& cause) {
        return Diagnostic{
            .code = "FileUnwritable", .message = "cannot write the picture: " + cause, .file = path.string()};
    };
    const std::expected<std::string, std::string> bytes = encode_png(image);
    if (!bytes) return std::unexpected{failure(bytes.error())};
    return write_file(path, *bytes).transform_error([&](const FileError& error) { return failure(error.message); });
}

bool is_from_write_png(const std::filesystem::path& path) {
    std::string start(mark_offset + mark.size(), '\0');
    std::ifstream file{path, std::ios::binary};
    return file.read(start.data(), std::ssize(start)) && start.ends_with(mark);
}

} // namespace troupe
