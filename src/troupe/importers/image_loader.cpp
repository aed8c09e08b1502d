#include "troupe/importers/image_loader.hpp"

#include <SDL3/SDL_error.h>
#include <SDL3/SDL_iostream.h>
#include <SDL3/SDL_surface.h>
#include <turbojpeg.h>

#include <algorithm>
#include <format>
#include <memory>

namespace troupe::importers {
namespace {

using Decoded = std::expected<ImageData, std::string>;

constexpr std::uint64_t longest_side = 8'192;
constexpr std::size_t channels = 4;

/// Called before anything is decoded, since a few bytes can claim any size.
Decoded blank_image(std::uint64_t width, std::uint64_t height) {
    if (std::min(width, height) == 0 || std::max(width, height) > longest_side) {
        return std::unexpected{
            std::format("it is {} by {} pixels, and a side must have from 1 to {}", width, height, longest_side)};
    }
    return ImageData{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height),
                     std::vector<std::uint8_t>(width * height * channels)};
}

std::uint64_t big_endian(std::string_view bytes) {
    std::uint64_t number = 0;
    for (const char byte : bytes) number = (number << 8U) | static_cast<unsigned char>(byte);
    return number;
}

Decoded decode_png(std::string_view bytes) {
    constexpr std::size_t header = 12;
    if (bytes.size() < header + 12 || bytes.substr(header, 4) != "IHDR") return std::unexpected{"it has no PNG header"};
    Decoded image = blank_image(big_endian(bytes.substr(header + 4, 4)), big_endian(bytes.substr(header + 8, 4)));
    if (!image) return image;

    using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_DestroySurface)>;
    const Surface read{SDL_LoadPNG_IO(SDL_IOFromConstMem(bytes.data(), bytes.size()), true), SDL_DestroySurface};
    const Surface rgba{read ? SDL_ConvertSurface(read.get(), SDL_PIXELFORMAT_RGBA32) : nullptr, SDL_DestroySurface};
    if (!rgba) return std::unexpected{std::format("it is a damaged PNG ({})", SDL_GetError())};
    const std::size_t row_bytes = image->width * channels;
    for (std::size_t row = 0; row < image->height; ++row) {
        std::copy_n(static_cast<const std::uint8_t*>(rgba->pixels) + (row * static_cast<std::size_t>(rgba->pitch)),
                    row_bytes, &image->rgba[row * row_bytes]);
    }
    return image;
}

Decoded decode_jpeg(std::string_view bytes) {
    // Each scan of a progressive file goes over the whole image, and costs only a few bytes.
    constexpr int most_scans = 100;
    const std::unique_ptr<void, decltype(&tj3Destroy)> decoder{tj3Init(TJINIT_DECOMPRESS), tj3Destroy};
    const auto damaged = [&] {
        return std::unexpected{std::format("it is a damaged JPEG ({})", tj3GetErrorStr(decoder.get()))};
    };
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    tj3Set(decoder.get(), TJPARAM_SCANLIMIT, most_scans);
    if (tj3DecompressHeader(decoder.get(), data, bytes.size()) != 0) return damaged();
    const auto size = [&](int side) { return static_cast<std::uint64_t>(std::max(tj3Get(decoder.get(), side), 0)); };
    Decoded image = blank_image(size(TJPARAM_JPEGWIDTH), size(TJPARAM_JPEGHEIGHT));
    if (image && tj3Decompress8(decoder.get(), data, bytes.size(), image->rgba.data(), 0, TJPF_RGBA) != 0) {
        return damaged();
    }
    return image;
}

} // namespace

std::expected<ImageData, std::string> decode_image(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG\r\n\x1A\n")) return decode_png(bytes);
    if (bytes.starts_with("\xFF\xD8\xFF")) return decode_jpeg(bytes);
    return std::unexpected{"it is neither PNG nor JPEG"};
}

std::expected<ImageData, Diagnostic> ImageLoader::load(const std::string& path, std::string bytes) {
    return decode_image(bytes).transform_error([&](const std::string& cause) {
        return Diagnostic{
            .code = "BadImage", .message = std::format("cannot read the image `{}`: {}", path, cause), .file = path};
    });
}

} // namespace troupe::importers
