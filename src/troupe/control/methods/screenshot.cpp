#include "troupe/base/file.hpp"
#include "troupe/control/digest.hpp"
#include "troupe/control/methods/call.hpp"
#include "troupe/player/screenshot_path.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/overlay.hpp"

#if TROUPE_HAS_PLATFORM
#include "troupe/platform/png.hpp"
#endif

#include <algorithm>
#include <cmath>
#include <format>

namespace troupe::control {
namespace {

/// In the shape of the game's resolution, and with no side too long.
Resolution screenshot_size(Resolution game, std::optional<std::uint64_t> width) {
    const double wanted = static_cast<double>(width.value_or(game.width)) / game.width;
    const double scale = std::min(wanted, double{largest_screenshot_side} / std::max(game.width, game.height));
    const auto scaled = [&](double side) {
        return static_cast<std::uint32_t>(std::max(std::round(side * scale), 1.0));
    };
    return {scaled(game.width), scaled(game.height)};
}

std::string png_of([[maybe_unused]] const ImageData& image) {
#if TROUPE_HAS_PLATFORM
    std::expected<std::string, std::string> bytes = encode_png(image);
    if (bytes) return std::move(*bytes);
    throw Failure{.message = "cannot encode the picture: " + bytes.error()};
#else
    throw Failure{.message = "this build cannot encode a picture, since it lacks `platform`"};
#endif
}

} // namespace

void run_screenshot(Call& call) {
    const std::filesystem::path root = call.stage.overview().root;
    const ron::Value* given = call.arguments.find("path");
    const std::filesystem::path path = given != nullptr ? root / given->text() : "";
    if (given != nullptr) require(player::check_screenshot_path(path, {}, {.root = root}));

    const auto [width, height] =
        screenshot_size(*call.stage.app().resource<Resolution>(), call.arguments["width"].as_unsigned());
    const ImageData image = require(call.stage.capture(width, height));
    const std::string png = png_of(image);
    call.result.key("frame").number(call.stage.frame());
    call.result.key("width").number(image.width);
    call.result.key("height").number(image.height);
    if (given == nullptr) return call.result.key("png_base64").string(base64(png));
    if (const std::expected<void, FileError> written = write_file(path, png); !written) {
        throw Failure{.message = std::format("cannot write `{}`: {}", path.string(), written.error().message)};
    }
    call.result.key("path").string(path.string());
}

} // namespace troupe::control
