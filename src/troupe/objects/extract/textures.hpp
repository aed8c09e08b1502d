#pragma once

#include "troupe/objects/extract/reader.hpp"

namespace troupe::objects {

/// Of a texture's `Source`, which its clones share, when the script made the pixels.
struct PixelsMirror : Mirror {
    double version = -1;
    Charge charge;
    Host::Image image;
};

struct TextureMirror : Mirror {
    std::shared_ptr<PixelsMirror> pixels;
    /// Null while it has no image.
    std::shared_ptr<const ObjectTexture> plain;
};

class Textures {
public:
    explicit Textures(Reader& reader) : reader_(&reader) {}

    /// Points `slot` at the mirror of `value`, for a texture that is held but not drawn.
    void hold(std::shared_ptr<TextureMirror>& slot, const js::Value& value) { textures_.hold(*reader_, slot, value); }
    /// The same, and brings it up to date.
    std::shared_ptr<const ObjectTexture> read(std::shared_ptr<TextureMirror>& slot, const js::Value& value);

    [[nodiscard]] const Mirrors<TextureMirror>& held() const { return textures_; }

private:
    [[nodiscard]] Host::Image image_of(TextureMirror& texture);
    [[nodiscard]] std::shared_ptr<const ImageData> copy(PixelsMirror& pixels, const js::Value& texture,
                                                        const js::Value& image) const;
    [[nodiscard]] std::array<float, 6> uv_transform_of(const js::Value& texture) const;

    Reader* reader_;
    Mirrors<PixelsMirror> pixels_;
    Mirrors<TextureMirror> textures_;
};

} // namespace troupe::objects
