#pragma once

#include "troupe/render/scene/model_shelf.hpp"
#include "troupe/render/scene/values.hpp"
#include "troupe/world/scene.hpp"

#include <cstdint>
#include <vector>

namespace troupe::rendering {

/// What a frame needs to know of an entity, apart from its transform.
struct Look {
    Tint tint{full_tint};
    ModelShelf::Id model = ModelShelf::none;
    Shape shape = Shape::Cube;
    bool has_mesh : 1 = false;
    /// By its own `Node`.
    bool is_hidden : 1 = false;
    bool has_light : 1 = false;
    /// These two are set for each walk: it has a script object, and it is one of those that the walk was given.
    bool has_object : 1 = false;
    bool is_chosen : 1 = false;
};

/// A `Look` for each entity. It follows changes, so that a frame reads 16 bytes an entity and no component.
class Looks {
public:
    /// All three must outlive it.
    Looks(Scene& scene, ModelShelf& models, WarnOnce& warnings);

    void refresh();

    /// Takes any entity that was alive at the last `refresh`.
    [[nodiscard]] Look& operator[](Handle handle) { return looks_[slot_of(handle)]; }

private:
    [[nodiscard]] Look& assure(Handle handle);
    void drop_mesh(Look& look);
    void read_mesh(Handle handle);

    const Scene& scene_;
    ModelShelf& models_;
    WarnOnce& warnings_;
    Watch nodes_;
    Watch meshes_;
    std::array<Watch, 3> lights_;
    /// By slot.
    std::vector<Look> looks_;
};

} // namespace troupe::rendering
