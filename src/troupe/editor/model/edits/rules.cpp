#include "troupe/editor/model/edits/rules.hpp"

#include "troupe/editor/model/edits/refusal.hpp"
#include "troupe/editor/model/selection.hpp"
#include "troupe/editor/model/text/values.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/ron/parse.hpp"
#include "troupe/script/script.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <format>
#include <ranges>

namespace troupe::editor::model {
namespace {

std::span<Script> scripts_in(Object& component) {
    if (component.type().id == typeid(Script)) return {static_cast<Script*>(component.data()), 1};
    if (component.type().id == typeid(Scripts)) return static_cast<Scripts*>(component.data())->list;
    return {};
}

Prefab describe_to_depth(const Scene& scene, Entity entity, std::uint64_t depth) {
    Prefab description{.name = std::string{scene.name_of(entity)}};
    for (const TypeInfo* type : scene.components_of(entity)) {
        Object baseline{*type};
        if (type->id == typeid(Node)) static_cast<Node*>(baseline.data())->name = description.name;
        scene.read(entity, type->id, [&](const void* held) {
            if (is_on_every_entity(*type) && is_alike(*type, baseline.data(), held)) return;
            description.with({.type = type->name, .value = difference(*type, baseline.data(), held, false)});
        });
    }
    if (depth == 0) return description;
    for (const Entity child : scene.children_of(entity))
        description.with_child(describe_to_depth(scene, child, depth - 1));
    return description;
}

bool looks_like_an_entity(const ron::Value& value) {
    const auto has = [&](std::string_view key) { return value.find(key) != nullptr; };
    return value.is_struct() &&
           (value.entries().empty() || has("name") || has("prefab") || has("components") || has("children"));
}

} // namespace

std::unexpected<Diagnostic> entity_is_gone() {
    return refusal("that entity no longer exists");
}

std::unexpected<Diagnostic> lacks_component(const Scene& scene, Entity entity, const TypeInfo& type) {
    return refusal(std::format("`{}` has no `{}`", scene.name_of(entity), type.name));
}

bool is_on_every_entity(const TypeInfo& type) {
    return type.id == typeid(Node) || type.id == typeid(Transform) || type.id == typeid(Layer);
}

Outcome<const TypeInfo*> declared_in(const Scene& scene, const TypeInfo& component) {
    const TypeInfo* type = scene.types().find(component.id);
    if (type == nullptr || !type->component) return refusal(std::format("`{}` is not a component", component.name));
    return type;
}

Outcome<> set_in(Object& component, std::string_view path, const ron::Value& value) {
    Object before = component;
    if (const auto done = component.type().set(component.data(), path, value); !done) {
        return refusal(done.error().message, done.error().hint);
    }
    if (path.ends_with("source")) {
        for (auto [was, is] : std::views::zip(scripts_in(before), scripts_in(component))) {
            if (!was.source.empty() && !is.source.empty()) is.enabled = was.enabled;
        }
    }
    if (component.type().id != typeid(Transform)) return {};
    return check_finite(*static_cast<const Transform*>(component.data()));
}

Outcome<> check_finite(const Transform& transform) {
    if (is_finite(transform)) return {};
    return refusal("a transform cannot hold NaN or infinity");
}

std::vector<Entity> topmost_of(const Scene& scene, std::span<const Entity> entities) {
    Selection chosen;
    chosen.set(entities);
    chosen.drop_dead(scene);
    return chosen.topmost(scene);
}

Outcome<> check_not_below(const Scene& scene, std::span<const Entity> entities, Entity parent) {
    const std::unordered_set<Entity> moving{entities.begin(), entities.end()};
    for (Entity above = parent; above; above = scene.parent_of(above)) {
        if (moving.contains(above))
            return refusal(std::format("`{}` cannot be put inside itself", scene.name_of(above)));
    }
    return {};
}

std::string label_for(std::string_view verb, const Scene& scene, std::span<const Entity> entities) {
    if (entities.size() != 1) return std::format("{} {} entities", verb, entities.size());
    const std::string_view name = scene.name_of(entities.front());
    return std::format("{} {}", verb, name.empty() ? "entity" : name);
}

std::string label_for(std::string_view verb, const TypeInfo& component, std::string_view path) {
    return std::format("{} {}{}{}", verb, component.name, path.empty() ? "" : ".", path);
}

Prefab describe(const Scene& scene, Entity entity) {
    return describe_to_depth(scene, entity, std::min(scene.limits().nesting, ron::deepest_nesting) / 2);
}

Outcome<std::string> scene_from_clipboard(std::string_view text) {
    const Limits deepest{.nesting = ron::deepest_nesting};
    const SourceFile clipboard{"clipboard", std::string{text}};
    for (std::string scene : {std::string{clipboard.text()}, std::format("(entities: [\n{}\n])", clipboard.text())}) {
        const std::expected<ron::Value, Diagnostic> root = ron::parse(SourceFile{"clipboard", scene}, deepest);
        const ron::Value* list = root ? root->find("entities") : nullptr;
        if (list == nullptr || list->kind() != ron::Kind::List || list->items().empty()) continue;
        if (std::ranges::all_of(list->items(), looks_like_an_entity)) return scene;
    }
    return refusal("the clipboard holds no entities");
}

SiblingNames::SiblingNames(const Scene& scene, std::span<const Entity> siblings) {
    taken_.reserve(siblings.size());
    for (const Entity sibling : siblings) taken_.emplace(scene.name_of(sibling));
}

std::string SiblingNames::take(std::string_view wanted) {
    if (wanted.empty() || taken_.emplace(wanted).second) return std::string{wanted};
    const std::size_t last_letter = wanted.find_last_not_of("0123456789");
    const bool is_numbered = last_letter < wanted.size() - 1 && wanted[last_letter] == ' ';
    const std::string stem{is_numbered ? wanted.substr(0, last_letter) : wanted};
    std::uint64_t& number = last_numbers_.try_emplace(stem, 1).first->second;
    while (true) {
        std::string name = std::format("{} {}", stem, ++number);
        if (taken_.insert(name).second) return name;
    }
}

} // namespace troupe::editor::model
