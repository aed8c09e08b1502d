#pragma once

#include "troupe/render/frame/cascades.hpp"
#include "troupe/render/scene/scenery.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

namespace troupe::rendering {

/// As the vertex shader reads it.
struct Instance {
    Affine space;
    Tint tint;
    /// Of its pose, in `DrawList::joints`.
    float first_joint = 0;
};

/// The instances that can share a draw call.
struct Batch {
    /// Its bounds and pose mean nothing.
    Piece piece;
    bool is_mirrored = false;
    /// By its material, or by its instances' alpha.
    bool is_blended = false;
    /// Its back faces add nothing to its shadow.
    bool is_closed = false;

    std::vector<Instance> seen;
    /// Out of sight, but their shadows may not be.
    std::vector<Instance> unseen;
    std::vector<Instance> outlined;
    std::array<std::vector<Instance>, Cascades::most> casters;
};

/// One draw call.
struct Run {
    const Batch* batch = nullptr;
    std::span<const Instance> instances;
};

/// What is in sight in one frame, grouped and ordered for drawing. It needs no OpenGL, keeps its memory from frame to
/// frame, and points into the world until that next changes.
class DrawList {
public:
    /// What fits the smallest texture that WebGL 2 promises.
    static constexpr std::size_t most_joints = 1U << 20U;

    /// There are shadows if there is a `to_sun`.
    void begin(Scenery& scenery, const Eye& eye, std::optional<glm::vec3> to_sun);
    void add(std::span<const Placed> block);
    void finish();

    [[nodiscard]] std::span<const Batch> batches() const { return batches_; }
    [[nodiscard]] std::span<const Run> opaque() const { return opaque_; }
    /// From the back to the front.
    [[nodiscard]] std::span<const Run> blended() const { return blended_; }
    [[nodiscard]] std::span<const Affine> joints() const { return joints_; }
    /// Its list is empty if nothing casts a shadow.
    [[nodiscard]] const Cascades& cascades() const { return cascades_; }
    /// Around the outlined instances that are in sight.
    [[nodiscard]] const Box& outlined_bounds() const { return outlined_bounds_; }
    [[nodiscard]] std::uint64_t seen() const { return seen_; }
    [[nodiscard]] std::uint64_t culled() const { return culled_; }

private:
    static constexpr std::uint32_t no_batch = 0xFFFF'FFFF;

    struct Key {
        const ObjectGeometry* geometry = nullptr;
        const ObjectMaterial* material = nullptr;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        float order = 0;
        ObjectNode::Kind kind{};
        bool receives_shadow = false;
        bool is_mirrored = false;
        bool is_blended = false;

        bool operator==(const Key&) const = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };

    /// Where an instance stands, and what follows from that.
    struct Sighting {
        glm::vec3 centre{0};
        float radius = 0;
        float depth = 0;
        bool is_seen = false;
        bool casts = false;
    };

    struct Caster {
        glm::vec3 centre;
        float radius;
        std::uint32_t batch;
        std::uint32_t index : 31;
        std::uint32_t is_seen : 1;
    };

    struct Layer {
        float order;
        float depth;
        std::uint32_t batch;
        std::uint32_t index;
    };

    void add_shape(const Placed& placed);
    void add_piece(const Placed& placed, const Piece& piece, const Affine& world, Tint tint);
    [[nodiscard]] Sighting sight(glm::vec3 centre, float radius, bool may_cast);
    [[nodiscard]] std::uint32_t batch_for(const Piece& piece, bool is_mirrored, bool is_blended);
    void put(std::uint32_t batch, const Affine& world, Tint tint, const Sighting& sighting, bool is_outlined);

    void order_opaque();
    void order_blended();
    void share_out_casters();

    Scenery* scenery_ = nullptr;
    const Eye* eye_ = nullptr;
    std::optional<glm::vec3> to_sun_;

    /// Those from `batch_count_` on are the last frame's, waiting to be used again.
    std::vector<Batch> batches_;
    std::uint32_t batch_count_ = 0;
    std::unordered_map<Key, std::uint32_t, KeyHash> batch_indices_;
    /// Short cuts past that map: by shape, level, mirroring and blending; and the last answer.
    std::array<std::uint32_t, Shapes::count * Shapes::levels * 4> shape_batches_{};
    Key last_key_;
    std::uint32_t last_batch_ = no_batch;

    std::vector<Caster> casters_;
    std::vector<Layer> layers_;
    std::vector<Instance> layered_;
    std::vector<Affine> joints_;
    std::vector<Run> opaque_;
    std::vector<Run> blended_;
    Cascades cascades_;
    Box outlined_bounds_;
    float nearest_ = 0;
    float deepest_ = 0;
    std::uint64_t seen_ = 0;
    std::uint64_t culled_ = 0;
};

} // namespace troupe::rendering
