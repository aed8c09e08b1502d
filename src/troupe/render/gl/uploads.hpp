#pragma once

#include "troupe/render/gl/objects.hpp"
#include "troupe/render/scene/revision_cache.hpp"

#include <cstdint>
#include <memory>

namespace troupe::rendering {

/// Copies buffers and images to the graphics card when they are first bound or have changed, and frees the copies of
/// those that have gone.
class Uploads {
public:
    void bind(const std::shared_ptr<const ObjectAttribute>& attribute);
    /// Leaves none bound if the geometry has none.
    void bind_indices(const ObjectGeometry& geometry);
    /// Indices for drawing the geometry's triangles as lines: two for each of its corners.
    void bind_edges(const ObjectGeometry& geometry);
    /// To the active texture unit.
    void bind(const ObjectTexture& texture);
    void sweep();

    /// How many it holds, and how many times it has copied one.
    [[nodiscard]] std::size_t buffers() const { return attributes_.size() + indices_.size() + edges_.size(); }
    [[nodiscard]] std::size_t textures() const { return linear_images_.size() + srgb_images_.size(); }
    [[nodiscard]] std::uint64_t copies() const { return copies_; }

private:
    struct Image {
        GlTexture texture;
        bool has_mipmaps = false;
    };

    template <class T>
    void fill(GLenum target, const GlBuffer& buffer, const std::vector<T>& values);

    RevisionCache<GlBuffer> attributes_;
    RevisionCache<GlBuffer> indices_;
    RevisionCache<GlBuffer> edges_;
    RevisionCache<Image> linear_images_;
    RevisionCache<Image> srgb_images_;
    std::uint64_t copies_ = 0;
};

} // namespace troupe::rendering
