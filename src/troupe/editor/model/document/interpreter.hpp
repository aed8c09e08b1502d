#pragma once

#include "troupe/editor/model/document/scene_document.hpp"
#include "troupe/world/blueprint.hpp"

#include <memory>
#include <string>

namespace troupe::editor::model {

/// What an item's own text says, without the children that the file gives it.
struct Meaning {
    /// Never null. An entity whose prefab cannot be made has what it says itself.
    std::shared_ptr<const detail::Blueprint> blueprint;
    std::string prefab;
    bool lacks_prefab = false;
    /// Those with no `file` are placed in the item's own text.
    Diagnostics problems;
    /// How deep its brackets go.
    std::uint64_t nesting = 0;
};

/// Reads items with the code that loads a scene, so that the editor shows what a run would.
class Interpreter {
public:
    explicit Interpreter(App& app) : app_(app) {}

    /// `pieces` are those that the item has, or had.
    [[nodiscard]] Meaning read(const SceneDocument& document, const Item& item, const Pieces& pieces);
    [[nodiscard]] detail::BlueprintResult prefab(std::string_view name, const Origin& origin = {});
    /// Call it when the registry's prefabs have changed.
    void forget_prefabs() { blueprints_.clear(); }

private:
    App& app_;
    detail::BlueprintCache blueprints_;
};

/// Null if it has none, as it need not have a `Layer`.
[[nodiscard]] const void* component_in(const detail::Blueprint& blueprint, const TypeInfo& type);

} // namespace troupe::editor::model
