#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/render/scene/looks.hpp"
#include "troupe/render/scene/shapes.hpp"

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace troupe {
struct ShownPoses;
} // namespace troupe

namespace troupe::rendering {

/// An entity, with what it inherits.
struct Placed {
    Affine world;
    /// `is_hidden` and `is_chosen` hold for it if they do for an ancestor.
    Look look;
    Handle handle = Handle::Null;
};

/// What a world shows, for drawing and picking alike. A resource, added by its first user.
class Scenery {
public:
    /// Script objects can multiply instances without using memory. Those of a frame beyond this many are left out.
    static constexpr std::size_t most_object_pieces = 2'000'000;

    using PieceVisitor = FunctionRef<void(const Piece&, const Affine& world, Tint)>;

    explicit Scenery(App& app);
    [[nodiscard]] static Scenery& of(App& app);

    /// Visits each entity whose place can be drawn, hidden or not, a block at a time, and warns of the others.
    void walk(std::span<const Entity> chosen, FunctionRef<void(std::span<const Placed>)> visit);
    /// The same, one by one.
    template <class Visit>
    void each(std::span<const Entity> chosen, Visit&& visit) {
        walk(chosen, [&](std::span<const Placed> block) {
            for (const Placed& placed : block) visit(placed);
        });
    }

    // The rest are for an entity that a walk is visiting.

    /// Whether its `MeshRenderer` shows `shape`, and not a model.
    [[nodiscard]] bool shows_shape(const Look& look) {
        return look.has_mesh && (look.model == ModelShelf::none || models_.find(look.model) == nullptr);
    }
    /// Its shape, model and script object.
    void each_piece(const Placed& placed, PieceVisitor visit);
    /// The same, without its shape.
    void each_loaded_piece(const Placed& placed, PieceVisitor visit);
    /// `Look::has_object` must be set.
    [[nodiscard]] const ObjectTree& object_of(Handle handle) const { return *objects_.at(handle); }

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] Shapes& shapes() { return shapes_; }
    /// Once for each entity's name and message.
    void warn(Handle handle, std::string_view message);
    /// Of something that is no entity, once for each message.
    void warn(std::string_view message);

private:
    void begin_walk(std::span<const Entity> chosen);
    void each_object_piece(const Placed& placed, PieceVisitor visit);
    /// Visits the piece unless it lies too far out.
    void offer(const Placed& placed, const Piece& piece, const Affine& local, Tint tint, PieceVisitor visit);

    App& app_;
    const Scene& scene_;
    WarnOnce warnings_;
    RevisionSource revisions_;
    Shapes shapes_{revisions_};
    ModelShelf models_;
    Looks looks_;
    RevisionCache<Box> object_bounds_;

    // Of the last walk.
    /// The ancestors of the entity that it has reached.
    std::vector<Placed> path_;
    std::vector<Handle> chosen_;
    std::unordered_map<Handle, const ObjectTree*> objects_;
    const ShownPoses* poses_ = nullptr;
    std::size_t object_pieces_ = 0;
};

} // namespace troupe::rendering
