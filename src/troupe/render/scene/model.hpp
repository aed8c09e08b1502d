#pragma once

#include "troupe/assets/model_data.hpp"
#include "troupe/base/function_ref.hpp"
#include "troupe/render/scene/piece.hpp"

#include <memory>
#include <span>
#include <vector>

namespace troupe::rendering {

/// One version of a model file, as pieces.
class Model {
public:
    Model(std::shared_ptr<const ModelData> data, RevisionSource& revisions);

    /// Visits each piece with the space that it has in the model's. `pose` has a local transform for each node, or
    /// else the model is at rest. False if the pose was too wild for some piece, which is left out.
    [[nodiscard]] bool each_piece(std::span<const Transform> pose,
                                  FunctionRef<void(const Piece&, const Affine&)> visit);

private:
    struct Part {
        Mesh mesh;
        Skin skin;
        /// Around the positions that each joint moves. The last is for those that none does.
        std::vector<Box> joint_bounds;
    };

    static void add_skin(Part& part, const ModelPart& given, RevisionSource& revisions);
    void place_nodes(std::span<const Transform> pose, std::vector<Affine>& spaces) const;
    [[nodiscard]] bool bend(Piece& piece, std::size_t index, std::span<const Affine> spaces);

    std::shared_ptr<const ModelData> data_;
    std::vector<Part> parts_;
    /// By node.
    std::vector<Affine> resting_;
    /// Scratch, kept so that a crowd allocates nothing.
    std::vector<Affine> posed_;
    std::vector<Affine> joints_;
};

} // namespace troupe::rendering
