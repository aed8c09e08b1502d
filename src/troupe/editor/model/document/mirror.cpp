#include "troupe/editor/model/document/mirror.hpp"

#include "troupe/base/random_stream.hpp"
#include "troupe/editor/model/edits/refusal.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <format>

namespace troupe::editor::model {
namespace {

/// The id of a child that a prefab brings, which is the same each time that its parent is made.
Entity brought_child(Entity parent, std::size_t index) {
    const std::uint64_t state = (parent.id * 0xD134'2543'DE82'EF95ULL) + ((index + 1) * random_step);
    return {random_bits_at(state) | chosen_id_bit};
}

Entity parent_entity(const Item& item) {
    return item.parent->is_entity() ? item.parent->id : Entity{};
}

bool has_moved_ancestor(const Item& item) {
    const Item* above = item.parent;
    while (above != nullptr && !above->is_moved) above = above->parent;
    return above != nullptr;
}

} // namespace

Outcome<> Mirror::follow(SceneDocument& document) {
    const std::vector<Item*> changed = document.take_changed();
    // What has moved is cut loose first, so that it neither goes with an old parent nor forms a cycle with a new one.
    for (const Item* item : changed) {
        if (!item->is_moved) continue;
        ++outline_revision_;
        if (scene_.parent_of(item->id)) std::ignore = scene_.set_parent(item->id, {});
    }
    for (const Item* item : changed) {
        if (item->is_moved && !document.contains(*item)) scene_.despawn(item->id);
    }

    Outcome<> outcome;
    for (Item* item : changed) {
        if (!outcome || !document.contains(*item) || has_moved_ancestor(*item)) continue;
        outcome = show(document, *item, depth_of(*item), item->is_moved);
        if (item->is_moved && item->next != nullptr) disordered_.insert(item->parent->id);
    }
    for (Item* item : changed) item->is_moved = item->is_rewritten = false;
    for (const Entity parent : std::exchange(disordered_, {})) {
        if (const Item* item = document.find(parent)) order_children(*item);
    }
    return outcome;
}

void Mirror::clear() {
    scene_.clear();
    ++outline_revision_;
}

Mirror::Depth Mirror::depth_of(const Item& item) {
    Depth depth;
    for (const Item* above = item.parent; above != nullptr; above = above->parent) {
        depth.brackets += above->pieces.list_nesting;
        depth.entities += above->is_entity() ? 1 : 0;
    }
    return depth;
}

Outcome<> Mirror::show(SceneDocument& document, Item& item, Depth depth, bool with_descendants) {
    if (item.pieces.head.empty()) return {};
    const Meaning meaning = interpreter_.read(document, item, item.pieces);
    item.has_problems = !meaning.problems.empty();
    item.has_prefab = !meaning.prefab.empty();
    item.lacks_prefab = meaning.lacks_prefab;
    const std::uint64_t limit = std::min(scene_.limits().nesting, ron::deepest_nesting);
    if (depth.brackets + meaning.nesting > limit || depth.entities + meaning.blueprint->depth > limit) {
        return refusal(std::format("the file would be nested deeper than the limit of {}", limit),
                       "the setting is `limits.nesting`");
    }
    if (!item.is_entity()) return {};

    // A prefab may bring more entities than could ever be made.
    if (!scene_.is_alive(item.id)) {
        if (Outcome<> room = scene_.check_room(meaning.blueprint->entity_count); !room) return room;
    }
    Outcome<> outcome = show(item.id, parent_entity(item), *meaning.blueprint, item.first != nullptr);
    const Depth below{depth.brackets + item.pieces.list_nesting, depth.entities + 1};
    for (Item* child = item.first; with_descendants && outcome && child != nullptr; child = child->next) {
        if (child->is_moved) disordered_.insert(item.id);
        outcome = show(document, *child, below, true);
    }
    return outcome;
}

Outcome<> Mirror::show(Entity entity, Entity parent, const detail::Blueprint& blueprint, bool has_own_children) {
    const bool is_new = !scene_.is_alive(entity);
    if (is_new) {
        const Scene::Result<Entity> made = scene_.spawn(
            {.name = blueprint.node.name, .transform = blueprint.transform, .parent = parent, .id = entity});
        if (!made) return std::unexpected{made.error()};
        if (!blueprint.node.visible) scene_.insert(entity, blueprint.node);
        for (Object copy : blueprint.components) scene_.insert(entity, copy.type().id, copy.data());
        ++outline_revision_;
    } else {
        if (scene_.parent_of(entity) != parent) std::ignore = scene_.set_parent(entity, parent);
        show_components(entity, blueprint);
    }

    std::size_t index = 0;
    for (; index < blueprint.children.size(); ++index) {
        const Entity child = brought_child(entity, index);
        if (has_own_children && !is_new && !scene_.is_alive(child)) disordered_.insert(entity);
        if (Outcome<> shown = show(child, entity, *blueprint.children[index], false); !shown) return shown;
    }
    for (; !is_new && scene_.despawn(brought_child(entity, index)); ++index) ++outline_revision_;
    return {};
}

void Mirror::show_components(Entity entity, const detail::Blueprint& blueprint) {
    if (scene_.name_of(entity) != blueprint.node.name) ++outline_revision_;
    for (const TypeInfo* type : scene_.types().components()) {
        const void* wanted = component_in(blueprint, *type);
        const Layer default_layer;
        if (wanted == nullptr && type->id == typeid(Layer)) wanted = &default_layer;
        if (wanted == nullptr) {
            scene_.remove(entity, type->id);
            continue;
        }
        bool is_shown = false;
        scene_.read(entity, type->id, [&](const void* held) { is_shown = type->equal(held, wanted); });
        if (!is_shown) scene_.insert(entity, type->id, Object{*type, wanted}.data());
    }
}

void Mirror::order_children(const Item& parent) {
    std::vector<Entity> own;
    for (const Item* child = parent.first; child != nullptr; child = child->next) {
        if (child->is_entity()) own.push_back(child->id);
    }
    std::size_t brought = 0;
    while (scene_.is_alive(brought_child(parent.id, brought))) ++brought;
    const std::vector<Entity> shown = scene_.children_of(parent.id);
    if (std::ranges::equal(own, std::span{shown}.subspan(brought))) return;
    for (const Entity child : own) std::ignore = scene_.set_parent(child, parent.id);
}

} // namespace troupe::editor::model
