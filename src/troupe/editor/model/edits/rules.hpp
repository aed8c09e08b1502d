#pragma once

// What an edit means, whether it is made to a file or to a playing world.

#include "troupe/editor/model/scene_edits.hpp"
#include "troupe/reflect/object.hpp"
#include "troupe/world/prefab.hpp"

#include <cstdint>
#include <string>
#include <unordered_map>
#include <unordered_set>

namespace troupe::editor::model {

[[nodiscard]] std::unexpected<Diagnostic> entity_is_gone();
[[nodiscard]] std::unexpected<Diagnostic> lacks_component(const Scene& scene, Entity entity, const TypeInfo& type);
[[nodiscard]] bool is_on_every_entity(const TypeInfo& type);
/// The scene's own declaration of a component, which may have come from another world.
[[nodiscard]] Outcome<const TypeInfo*> declared_in(const Scene& scene, const TypeInfo& component);

/// `TypeInfo::set`, but a script that is switched off stays so when one source takes the place of another.
[[nodiscard]] Outcome<> set_in(Object& component, std::string_view path, const ron::Value& value);
[[nodiscard]] Outcome<> check_finite(const Transform& transform);

/// Those that are alive and have no ancestor among them, each once.
[[nodiscard]] std::vector<Entity> topmost_of(const Scene& scene, std::span<const Entity> entities);
/// Refuses a parent that is one of `entities`, or is below one.
[[nodiscard]] Outcome<> check_not_below(const Scene& scene, std::span<const Entity> entities, Entity parent);

/// "Delete Door", or "Delete 3 entities".
[[nodiscard]] std::string label_for(std::string_view verb, const Scene& scene, std::span<const Entity> entities);
/// "Set Transform.scale".
[[nodiscard]] std::string label_for(std::string_view verb, const TypeInfo& component, std::string_view path);

/// The entity and its descendants as they are now, as deep as a file can nest them.
[[nodiscard]] Prefab describe(const Scene& scene, Entity entity);
/// The text of a scene with the entities on a clipboard, which holds a list's items or a whole scene.
[[nodiscard]] Outcome<std::string> scene_from_clipboard(std::string_view text);

/// Hands out names that no sibling has: "Cube", "Cube 2", "Cube 3".
class SiblingNames {
public:
    SiblingNames(const Scene& scene, std::span<const Entity> siblings);

    [[nodiscard]] std::string take(std::string_view wanted);

private:
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, std::uint64_t> last_numbers_;
};

} // namespace troupe::editor::model
