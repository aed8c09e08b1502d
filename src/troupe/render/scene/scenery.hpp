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
    Handle handle = Handle::Null;
    bool is_hidden = false;
    /// It or an ancestor is one of those that the walk was given.
    bool is_chosen = false;
    /// Its transform or an ancestor's cannot be drawn.
    bool is_lost = false;
};

/// What a world shows, for drawing and picking alike. A resource, added by its first user.
class Scenery {
public:
    /// Script objects can multiply instances without using memory. Those of a frame beyond this many are left out.
    static constexpr std::size_t most_object_pieces = 2'000'000;

    using PieceVisitor = FunctionRef<void(const Piece&, const Affine& world, Tint)>;

    explicit Scenery(App& app);
    [[nodiscard]] static Scenery& of(App& app);

    /// Calls `visit(const Placed&, const Look&)` for each entity whose place can be drawn, hidden or not, and warns of
    /// the others.
    template <class Visit>
    void walk(std::span<const Entity> chosen, Visit&& visit) {
        begin_walk(chosen);
        scene_.walk([&](Handle handle, std::size_t depth, const Transform& local) {
            if (depth == path_.size()) path_.emplace_back();
            const Look& look = looks_[handle];
            Placed& placed = path_[depth];
            placed = {affine_of(local), handle, look.is_hidden, look.is_chosen};
            if (depth > 0) {
                const Placed& parent = path_[depth - 1];
                placed.is_lost = parent.is_lost;
                if (placed.is_lost) return;
                placed.world = composed(parent.world, placed.world);
                placed.is_hidden |= parent.is_hidden;
                placed.is_chosen |= parent.is_chosen;
            }
            placed.is_lost = !is_drawable(placed.world);
            if (placed.is_lost) {
                warn(handle, "its transform is not finite or is beyond 1e9, so it is not drawn");
            } else {
                visit(std::as_const(placed), look);
            }
        });
    }

    // The rest are for an entity that a walk is visiting.

    /// Whether its `MeshRenderer` shows `shape`, and not a model.
    [[nodiscard]] bool shows_shape(const Look& look) {
        return look.has_mesh && (look.model == ModelShelf::none || models_.find(look.model) == nullptr);
    }
    /// Its shape, model and script object.
    void each_piece(const Placed& placed, const Look& look, PieceVisitor visit);
    /// The same, without its shape.
    void each_loaded_piece(const Placed& placed, const Look& look, PieceVisitor visit);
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
    std::vector<Placed> path_;
    std::vector<Handle> chosen_;
    std::unordered_map<Handle, const ObjectTree*> objects_;
    const ShownPoses* poses_ = nullptr;
    std::size_t object_pieces_ = 0;
};

} // namespace troupe::rendering
