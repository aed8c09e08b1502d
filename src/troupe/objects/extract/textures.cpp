#include "troupe/objects/extract/textures.hpp"

#include "troupe/objects/extract/numbers.hpp"

namespace troupe::objects {
namespace {

using js::Value;

// The constants of three.js.
constexpr double repeat_wrapping = 1000;
constexpr double mirrored_wrapping = 1002;
constexpr double nearest_filter = 1003;
constexpr double linear_filter = 1006;
constexpr double half_float_type = 1016;
constexpr double rgb_format = 1022;
constexpr double rgba_format = 1023;
constexpr double red_format = 1028;
constexpr double rg_format = 1030;

ObjectTexture::Wrap wrap_of(const Value& mode) {
    using enum ObjectTexture::Wrap;
    const double number = mode.to_number(0);
    if (number == repeat_wrapping) return Repeat;
    return number == mirrored_wrapping ? Mirror : Clamp;
}

/// 0 for a format that is not read.
std::size_t channels_of(double format) {
    constexpr std::array formats{red_format, rg_format, rgb_format, rgba_format};
    const auto* const found = std::ranges::find(formats, format);
    return found == formats.end() ? 0 : static_cast<std::size_t>(found - formats.begin()) + 1;
}

} // namespace

std::shared_ptr<const ImageData> Textures::copy(PixelsMirror& pixels, const Value& texture, const Value& image) const {
    ImageData plain{.width = count_within(image["width"].to_number(0), UINT16_MAX),
                    .height = count_within(image["height"].to_number(0), UINT16_MAX)};
    const std::size_t texels = std::size_t{plain.width} * plain.height;
    const std::size_t channels = channels_of(texture["format"].to_number(rgba_format));
    const bool is_half = texture["type"].to_number(0) == half_float_type;
    const Value data = image["data"];
    const js::Elements elements = data.is_object() ? data.elements() : js::Elements{};
    if (texels == 0 || channels == 0 || elements.count < texels * channels) {
        reader_->host.warn_once("a texture is left out, as it is neither an image of the project nor a `DataTexture` "
                                "with red, RG, RGB or RGBA values for all its pixels");
        return nullptr;
    }

    pixels.charge.take(reader_->engine, texels * 4);
    plain.rgba.resize(texels * 4);
    with_numbers(elements, is_half, [&](const auto& numbers) {
        for (std::size_t texel = 0; texel < texels; ++texel) {
            plain.rgba[(texel * 4) + 3] = UINT8_MAX;
            for (std::size_t channel = 0; channel < channels; ++channel) {
                const double level = (numbers.normalized((texel * channels) + channel) * UINT8_MAX) + 0.5;
                plain.rgba[(texel * 4) + channel] = static_cast<std::uint8_t>(count_within(level, UINT8_MAX));
            }
        }
    });
    ++reader_->buffers_copied;
    return std::make_shared<const ImageData>(std::move(plain));
}

Host::Image Textures::image_of(TextureMirror& texture) {
    const Keys& keys = reader_->keys;
    const Value source = texture.source[keys.source];
    const Value image = source[keys.data];
    if (!image.is_object()) return {};
    if (const Host::Image* loaded = reader_->host.image_at(image[keys.project_slot].to_number(-1))) return *loaded;

    pixels_.hold(*reader_, texture.pixels, source);
    PixelsMirror& pixels = *texture.pixels;
    if (const double version = source[keys.version].to_number(0); version != pixels.version) {
        pixels.image.data = copy(pixels, texture.source, image);
        if (pixels.image.revision.id == 0) pixels.image.revision.id = reader_->host.new_id();
        ++pixels.image.revision.version;
        pixels.version = version;
    }
    return pixels.image;
}

std::array<float, 6> Textures::uv_transform_of(const Value& texture) const {
    const Keys& keys = reader_->keys;
    if (const Value update = texture[keys.update_matrix];
        update.is_function() && texture[keys.matrix_auto_update].is_true()) {
        update.call(texture);
    }
    const Value elements = texture[keys.matrix][keys.elements];
    const auto at = [&](std::uint32_t index) { return reader_->number(elements.item(index), index % 4 == 0 ? 1 : 0); };
    if (texture[keys.flip_y].is_true()) return {at(0), at(3), at(6), -at(1), -at(4), 1 - at(7)};
    return {at(0), at(3), at(6), at(1), at(4), at(7)};
}

std::shared_ptr<const ObjectTexture> Textures::read(std::shared_ptr<TextureMirror>& slot, const Value& value) {
    hold(slot, value);
    if (!slot) return nullptr;
    if (slot->pass == reader_->pass) return slot->plain;
    const Keys& keys = reader_->keys;
    if (Host::Image image = image_of(*slot); image.data) {
        const double shrinking = value[keys.min_filter].to_number(0);
        publish(slot->plain, ObjectTexture{.image = std::move(image.data),
                                           .revision = image.revision,
                                           .uv_transform = uv_transform_of(value),
                                           .wrap_u = wrap_of(value[keys.wrap_s]),
                                           .wrap_v = wrap_of(value[keys.wrap_t]),
                                           .is_srgb = value[keys.color_space].to_string() == "srgb",
                                           .is_smooth = value[keys.mag_filter].to_number(0) != nearest_filter,
                                           .has_mipmaps = value[keys.generate_mipmaps].is_true() &&
                                                          shrinking != nearest_filter && shrinking != linear_filter});
    } else {
        slot->plain = nullptr;
    }
    slot->pass = reader_->pass;
    return slot->plain;
}

} // namespace troupe::objects
