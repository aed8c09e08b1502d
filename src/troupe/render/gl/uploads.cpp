#include "troupe/render/gl/uploads.hpp"

#include <algorithm>
#include <vector>

namespace troupe::rendering {
namespace {

/// By leaving out rows and columns.
ImageData shrunk(const ImageData& image, std::uint32_t most) {
    ImageData small{std::min(image.width, most), std::min(image.height, most)};
    small.rgba.reserve(std::size_t{small.width} * small.height * 4);
    for (std::size_t y = 0; y < small.height; ++y) {
        const std::size_t row = y * image.height / small.height * image.width;
        for (std::size_t x = 0; x < small.width; ++x) {
            small.rgba.append_range(std::span{image.rgba}.subspan((row + (x * image.width / small.width)) * 4, 4));
        }
    }
    return small;
}

void copy_image(const ImageData& image, bool is_srgb) {
    const auto most = static_cast<std::uint32_t>(gl_limit(GL_MAX_TEXTURE_SIZE));
    if (image.width > most || image.height > most) return copy_image(shrunk(image, most), is_srgb);
    glTexImage2D(GL_TEXTURE_2D, 0, is_srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, static_cast<GLsizei>(image.width),
                 static_cast<GLsizei>(image.height), 0, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
}

GLint gl_wrap(ObjectTexture::Wrap wrap) {
    if (wrap == ObjectTexture::Wrap::Clamp) return GL_CLAMP_TO_EDGE;
    return wrap == ObjectTexture::Wrap::Repeat ? GL_REPEAT : GL_MIRRORED_REPEAT;
}

std::vector<std::uint32_t> edges_of(const ObjectGeometry& geometry) {
    const std::size_t count = geometry.indices ? geometry.indices->values.size() : geometry.positions->count();
    std::vector<std::uint32_t> edges;
    edges.reserve(count * 2);
    for (std::size_t corner = 0; corner < count; ++corner) {
        const std::size_t next = corner % 3 == 2 ? corner - 2 : std::min(corner + 1, count - 1);
        for (const std::size_t end : {corner, next}) {
            edges.push_back(geometry.indices ? geometry.indices->values[end] : static_cast<std::uint32_t>(end));
        }
    }
    return edges;
}

} // namespace

template <class T>
void Uploads::fill(GLenum target, const GlBuffer& buffer, const std::vector<T>& values) {
    glBindBuffer(target, buffer.name());
    glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(), GL_STATIC_DRAW);
    ++copies_;
}

void Uploads::bind(const std::shared_ptr<const ObjectAttribute>& attribute) {
    const auto make = [&](GlBuffer& buffer) { fill(GL_ARRAY_BUFFER, buffer, attribute->values); };
    glBindBuffer(GL_ARRAY_BUFFER, attributes_.get(attribute->revision, attribute, make).name());
}

void Uploads::bind_indices(const ObjectGeometry& geometry) {
    const auto& indices = geometry.indices;
    const auto make = [&](GlBuffer& buffer) { fill(GL_ELEMENT_ARRAY_BUFFER, buffer, indices->values); };
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices ? indices_.get(indices->revision, indices, make).name() : 0);
}

void Uploads::bind_edges(const ObjectGeometry& geometry) {
    const auto make = [&](GlBuffer& buffer) { fill(GL_ELEMENT_ARRAY_BUFFER, buffer, edges_of(geometry)); };
    const GlBuffer& edges = geometry.indices ? edges_.get(geometry.indices->revision, geometry.indices, make)
                                             : edges_.get(geometry.positions->revision, geometry.positions, make);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, edges.name());
}

void Uploads::bind(const ObjectTexture& texture) {
    auto& images = texture.is_srgb ? srgb_images_ : linear_images_;
    Image& image = images.get(texture.revision, texture.image, [&](Image& fresh) {
        glBindTexture(GL_TEXTURE_2D, fresh.texture.name());
        copy_image(*texture.image, texture.is_srgb);
        fresh.has_mipmaps = false;
        ++copies_;
    });
    glBindTexture(GL_TEXTURE_2D, image.texture.name());
    if (texture.has_mipmaps && !std::exchange(image.has_mipmaps, true)) glGenerateMipmap(GL_TEXTURE_2D);

    // Textures that share an image may sample it differently.
    const GLint filter = texture.is_smooth ? GL_LINEAR : GL_NEAREST;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, texture.has_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, gl_wrap(texture.wrap_u));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, gl_wrap(texture.wrap_v));
}

void Uploads::sweep() {
    for (auto* cache : {&attributes_, &indices_, &edges_}) cache->sweep();
    for (auto* cache : {&linear_images_, &srgb_images_}) cache->sweep();
}

} // namespace troupe::rendering
