#include "troupe/assets/entity_reader.hpp"

#include "troupe/assets/document.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/base/text.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <set>

namespace troupe {
namespace {

using namespace std::string_view_literals;

constexpr std::array scene_keys{"version"sv, "entities"sv};
constexpr std::array entity_keys{"name"sv, "prefab"sv, "components"sv, "children"sv};
constexpr std::array prefab_keys{"name"sv, "prefab"sv, "components"sv, "children"sv, "version"sv, "category"sv};

std::string hint_for_key(std::string_view key, std::span<const std::string_view> keys) {
    std::string hint = did_you_mean(key, keys);
    if (!hint.empty()) return hint;
    for (const std::string_view known : keys) hint += std::format("{}`{}`", hint.empty() ? "it has " : ", ", known);
    return hint;
}

} // namespace

std::expected<std::span<ron::Value>, Diagnostic> EntityReader::scene_entities() {
    check_keys(document_.root, scene_keys, "a scene");
    ron::Value* entities = given_field(document_.root, "entities");
    if (entities == nullptr) return {};
    if (entities->kind() == ron::Kind::List) return entities->items();
    return std::unexpected{wrong_kind(*document_.file, *entities, "`entities`", "a list")};
}

std::optional<Prefab> EntityReader::read_entity(ron::Value& value) {
    if (!value.is_struct()) {
        problems_.push_back(wrong_kind(*document_.file, value, "an entity", R"(a struct, as in `(name: "Door")`)"));
        return std::nullopt;
    }
    check_keys(value, entity_keys, "an entity");
    return read_fields(value);
}

Prefab EntityReader::read_prefab() {
    check_keys(document_.root, prefab_keys, "a prefab");
    Prefab prefab = read_fields(document_.root);
    prefab.category = read_text(document_.root, "category");
    if (prefab.name.empty()) prefab.name = stem_of(document_.file->name());
    return prefab;
}

void EntityReader::check_keys(const ron::Value& owner, Keys keys, std::string_view owner_name) {
    std::uint32_t seen = 0;
    for (const ron::Entry& entry : owner.entries()) {
        const std::string_view key = entry.key.text();
        const auto known = std::ranges::find(keys, key);
        if (known == keys.end()) {
            problems_.push_back(document_.file->error(entry.key.span(), Phase::Load, "UnknownField",
                                                      std::format("{} has no field named `{}`", owner_name, key),
                                                      hint_for_key(key, keys)));
            continue;
        }
        const std::uint32_t bit = 1U << (known - keys.begin());
        if ((seen & bit) != 0) report_duplicate(entry.key);
        seen |= bit;
    }
}

Prefab EntityReader::read_fields(ron::Value& value) {
    Prefab entity{.name = read_text(value, "name"), .base = read_text(value, "prefab")};
    entity.origin = {document_.file, entity.base.empty() ? value.span() : given_field(value, "prefab")->span()};
    if (ron::Value* components = given_field(value, "components")) read_components(*components, entity);
    if (ron::Value* children = given_field(value, "children")) read_children(*children, entity);
    return entity;
}

std::string EntityReader::read_text(ron::Value& owner, std::string_view key) {
    const ron::Value* value = given_field(owner, key);
    if (value == nullptr) return {};
    if (value->kind() == ron::Kind::String) return std::string{value->text()};
    problems_.push_back(wrong_kind(*document_.file, *value, std::format("`{}`", key), "a string"));
    return {};
}

void EntityReader::read_components(ron::Value& value, Prefab& entity) {
    if (value.kind() != ron::Kind::Map && !value.is_struct()) {
        problems_.push_back(wrong_kind(*document_.file, value, "`components`", R"(a map, as in `{"Transform": ()}`)"));
        return;
    }
    std::set<std::string_view> seen;
    entity.components.reserve(value.entries().size());
    for (auto& [key, component] : value.entries()) {
        if (key.kind() != ron::Kind::String && key.kind() != ron::Kind::Name) {
            problems_.push_back(wrong_kind(*document_.file, key, "a component's name", "a string"));
            continue;
        }
        if (!seen.insert(key.text()).second) report_duplicate(key);
        entity.components.push_back(
            {.type = std::string{key.text()}, .value = std::move(component), .origin = {document_.file, key.span()}});
    }
}

// The parser's limit on nesting bounds this recursion.
void EntityReader::read_children(ron::Value& value, Prefab& entity) {
    if (value.kind() != ron::Kind::List) {
        problems_.push_back(wrong_kind(*document_.file, value, "`children`", "a list"));
        return;
    }
    entity.children.reserve(value.items().size());
    for (ron::Value& item : value.items()) {
        if (std::optional<Prefab> child = read_entity(item)) entity.children.push_back(std::move(*child));
    }
}

void EntityReader::report_duplicate(const ron::Value& key) {
    problems_.push_back(document_.file->error(key.span(), Phase::Load, "DuplicateKey",
                                              std::format("`{}` is written twice", key.text()),
                                              "this one overrides the first"));
}

} // namespace troupe
