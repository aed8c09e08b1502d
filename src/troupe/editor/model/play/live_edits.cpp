#include "troupe/editor/model/play/live_edits.hpp"

#include "troupe/assets/entity_reader.hpp"
#include "troupe/editor/model/edits/refusal.hpp"
#include "troupe/editor/model/edits/reparenting.hpp"
#include "troupe/editor/model/edits/rules.hpp"
#include "troupe/editor/model/text/text_style.hpp"
#include "troupe/editor/model/text/values.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/ron/parse.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/components.hpp"

#include <format>
#include <map>

namespace troupe::editor::model {
namespace {

/// The tree of a larger scene is not looked over in every frame, but so as to take a twentieth of the time.
constexpr std::size_t largest_scene_always_checked = 10'000;
constexpr int rest_per_shape_check = 20;

} // namespace

struct LiveEdits::Newcomer {
    Prefab description;
    Place place;
};

LiveEdits::LiveEdits(App& app) : app_(app), scene_(app.scene()), nodes_(scene_.watch<Node>()) {}

std::vector<Entity> LiveEdits::children_of(Entity parent) {
    if (parent) return scene_.children_of(parent);
    std::vector<Entity> roots = scene_.entities();
    std::erase_if(roots, [&](Entity entity) { return static_cast<bool>(scene_.parent_of(entity)); });
    return roots;
}

std::uint64_t LiveEdits::outline_revision() {
    if (const Changes changes = nodes_.drain(); !changes.changed.empty() || !changes.removed.empty())
        ++outline_revision_;

    // No watch tells of a new parent.
    const Clock::time_point start = Clock::now();
    const bool is_due = scene_.size() <= largest_scene_always_checked || start >= next_shape_check_;
    if (!is_due || std::exchange(shape_frame_, app_.time().frame) == app_.time().frame) return outline_revision_;
    std::uint64_t hash = 0;
    scene_.walk([&](Handle handle, std::size_t depth, const Transform& /*transform*/) {
        constexpr std::uint64_t fnv_prime = 0x100'0000'01B3;
        hash = (((hash ^ std::to_underlying(handle)) * fnv_prime) ^ depth) * fnv_prime;
    });
    if (std::exchange(shape_hash_, hash) != hash) ++outline_revision_;
    next_shape_check_ = start + ((Clock::now() - start) * rest_per_shape_check);
    return outline_revision_;
}

bool LiveEdits::is_written(Entity entity, const TypeInfo& component, std::string_view path) {
    const std::optional<Object> held = component_of(entity, component);
    if (!held) return false;
    const ron::Value whole = component.to_value(held->data());
    const std::optional<std::vector<PathStep>> steps = follow_path(whole, path);
    return steps && !steps->empty() && steps->back().group->kind() == ron::Kind::Map;
}

Outcome<std::vector<Entity>> LiveEdits::spawn(std::string_view label, std::span<const Newcomer> newcomers) {
    std::map<Entity, SiblingNames> names_by_parent;
    std::vector<Entity> made;
    for (const auto& [description, place] : newcomers) {
        auto names = names_by_parent.find(place.parent);
        if (names == names_by_parent.end()) {
            names = names_by_parent.try_emplace(place.parent, scene_, children_of(place.parent)).first;
        }
        const Outcome<Entity> entity = app_.prefabs().instantiate(description, place.parent);
        if (!entity) {
            for (const Entity earlier : made) scene_.despawn(earlier);
            return std::unexpected{entity.error()};
        }
        scene_.patch<Node>(*entity, [&](Node& node) { node.name = names->second.take(node.name); });
        put_at(*entity, place);
        made.push_back(*entity);
    }
    begin_step(label);
    for (const Entity entity : made) open_changes().push_back({entity, SubtreeState{}});
    end_step();
    return made;
}

Outcome<Entity> LiveEdits::add(std::string_view prefab, Place place) {
    const Newcomer newcomer{{.base = std::string{prefab}}, place};
    return spawn(std::format("Add {}", prefab), {&newcomer, 1}).transform([](const auto& made) {
        return made.front();
    });
}

Outcome<std::vector<Entity>> LiveEdits::duplicate(std::span<const Entity> entities) {
    const std::vector<Entity> tops = topmost_of(scene_, entities);
    std::vector<Newcomer> copies;
    copies.reserve(tops.size());
    for (const Entity entity : tops) copies.push_back({describe(scene_, entity), {scene_.parent_of(entity)}});
    return spawn(label_for("Duplicate", scene_, tops), copies);
}

std::string LiveEdits::copy(std::span<const Entity> entities) {
    std::string text;
    for (const Entity entity : topmost_of(scene_, entities)) {
        text += TextStyle{}.spell(describe(scene_, entity), Layout::Tall) + ",\n";
    }
    return text;
}

Outcome<std::vector<Entity>> LiveEdits::paste(std::string_view text, Place place) {
    Outcome<std::string> scene_text = scene_from_clipboard(text);
    if (!scene_text) return std::unexpected{scene_text.error()};
    Document document{std::make_shared<const SourceFile>("clipboard", std::move(*scene_text))};
    Outcome<ron::Value> root = ron::parse(*document.file, app_.limits());
    if (!root) return std::unexpected{root.error()};
    document.root = std::move(*root);

    Diagnostics skipped;
    EntityReader reader{document, skipped};
    std::vector<Newcomer> newcomers;
    for (ron::Value& value : document.root.find("entities")->items()) {
        newcomers.push_back({*reader.read_entity(value), place});
    }
    return spawn("Paste", newcomers);
}

Outcome<> LiveEdits::remove(std::span<const Entity> entities) {
    const std::vector<Entity> tops = topmost_of(scene_, entities);
    if (tops.empty() && !entities.empty()) return entity_is_gone();
    begin_step(label_for("Delete", scene_, tops));
    for (const Entity entity : tops) flip(open_changes().emplace_back(entity, SubtreeState{}));
    end_step();
    return {};
}

Outcome<> LiveEdits::reparent(std::span<const Entity> entities, Place place) {
    const std::vector<Entity> tops = topmost_of(scene_, entities);
    if ((tops.empty() && !entities.empty()) || (place.parent && !scene_.is_alive(place.parent)))
        return entity_is_gone();
    if (Outcome<> acyclic = check_not_below(scene_, tops, place.parent); !acyclic) return acyclic;
    std::vector<LiveChange> moves;
    for (const Entity entity : tops) {
        if (entity == place.before || (!place.parent && !scene_.parent_of(entity))) continue;
        const Outcome<Transform> transform = transform_under(scene_, entity, place.parent);
        if (!transform) return std::unexpected{transform.error()};
        moves.push_back({entity, PlaceState{place, *transform}});
    }
    begin_step(label_for("Move", scene_, tops));
    for (LiveChange& move : moves) flip(open_changes().emplace_back(std::move(move)));
    end_step();
    return {};
}

Outcome<> LiveEdits::unpack(Entity /*entity*/) {
    return refusal("a playing entity has no prefab to unpack", "stop the game first");
}

Outcome<> LiveEdits::edit_component(Entity entity, const TypeInfo& component, std::string_view label,
                                    FunctionRef<Outcome<>(std::optional<Object>&, const TypeInfo&)> edit) {
    if (!scene_.is_alive(entity)) return entity_is_gone();
    const Outcome<const TypeInfo*> type = declared_in(scene_, component);
    if (!type) return std::unexpected{type.error()};
    ComponentState state{*type, component_of(entity, **type)};
    if (Outcome<> edited = edit(state.value, **type); !edited) return edited;
    swap_in(entity, state);
    begin_step(label);
    if (recorded_.emplace(entity, *type).second) open_changes().push_back({entity, std::move(state)});
    end_step();
    return {};
}

Outcome<> LiveEdits::rename(Entity entity, std::string_view name) {
    return edit_component(entity, *scene_.types().find<Node>(), label_for("Rename", scene_, {&entity, 1}),
                          [&](std::optional<Object>& node, const TypeInfo& /*type*/) {
                              return set_in(*node, "name", ron::Value::string(name));
                          });
}

Outcome<> LiveEdits::add_component(Entity entity, const TypeInfo& component) {
    return edit_component(entity, component, label_for("Add", component, {}),
                          [](std::optional<Object>& held, const TypeInfo& type) -> Outcome<> {
                              if (!held) held.emplace(type);
                              return {};
                          });
}

Outcome<> LiveEdits::remove_component(Entity entity, const TypeInfo& component) {
    if (is_on_every_entity(component)) return refusal(std::format("every entity has a `{}`", component.name));
    return edit_component(entity, component, label_for("Remove", component, {}),
                          [](std::optional<Object>& held, const TypeInfo& /*type*/) -> Outcome<> {
                              held.reset();
                              return {};
                          });
}

Outcome<> LiveEdits::set(Entity entity, const TypeInfo& component, std::string_view path, const ron::Value& value) {
    return edit_component(entity, component, label_for("Set", component, path),
                          [&](std::optional<Object>& held, const TypeInfo& type) -> Outcome<> {
                              if (!held && !path.empty()) return lacks_component(scene_, entity, type);
                              if (!held) held.emplace(type);
                              return set_in(*held, path, value);
                          });
}

Outcome<> LiveEdits::revert(Entity entity, const TypeInfo& component, std::string_view path) {
    const auto edit = [&](std::optional<Object>& held, const TypeInfo& type) -> Outcome<> {
        if (!held) return lacks_component(scene_, entity, type);
        Object fresh{type};
        if (type.id == typeid(Node)) static_cast<Node*>(fresh.data())->name = scene_.name_of(entity);
        if (!path.empty()) {
            if (const auto value = type.get(fresh.data(), path)) return set_in(*held, path, *value);
            // Keys merge, so the only way to be rid of one is to read all the rest into a default.
            ron::Value rest = type.to_value(held->data(), {.saved_only = true});
            if (!erase_at_path(rest, path)) return {};
            if (Outcome<> read = set_in(fresh, {}, rest); !read) return read;
        }
        held = std::move(fresh);
        return {};
    };
    return edit_component(entity, component, label_for("Revert", component, path), edit);
}

Outcome<> LiveEdits::set_transform(Entity entity, const Transform& transform) {
    return edit_component(entity, *scene_.types().find<Transform>(), label_for("Transform", scene_, {&entity, 1}),
                          [&](std::optional<Object>& held, const TypeInfo& /*type*/) {
                              *static_cast<Transform*>(held->data()) = transform;
                              return check_finite(transform);
                          });
}

} // namespace troupe::editor::model
