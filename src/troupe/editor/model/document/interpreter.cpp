#include "troupe/editor/model/document/interpreter.hpp"

#include "troupe/assets/entity_reader.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/progress.hpp"

#include <algorithm>

namespace troupe::editor::model {
namespace {

std::uint64_t nesting_of(const ron::Value& value) {
    std::uint64_t deepest = 0;
    for (const ron::Value& item : value.items()) deepest = std::max(deepest, nesting_of(item));
    for (const auto& [key, item] : value.entries()) deepest = std::max({deepest, nesting_of(key), nesting_of(item)});
    return deepest + (value.kind() >= ron::Kind::Some ? 1 : 0);
}

} // namespace

Meaning Interpreter::read(const SceneDocument& document, const Item& item, const Pieces& pieces) {
    if (item.is_entity()) report_progress(app_, {ProgressStep::Kind::MakeEntity});
    // The line break keeps a lone CR from being taken for the end of a line, as it is not in the whole file.
    Document own{std::make_shared<const SourceFile>("", pieces.head + pieces.tail + '\n')};
    Meaning meaning;
    if (std::expected<ron::Value, Diagnostic> root = ron::parse(*own.file, {.nesting = ron::deepest_nesting})) {
        own.root = std::move(*root);
    }
    meaning.nesting = nesting_of(own.root);

    EntityReader reader{own, meaning.problems};
    Prefab description;
    if (item.kind == ItemKind::Top) {
        std::ignore = reader.scene_entities();
    } else if (document.is_prefab_root(item)) {
        description = reader.read_prefab();
        if (description.name.empty()) description.name = stem_of(document.name);
    } else if (std::optional<Prefab> entity = reader.read_entity(own.root)) {
        description = std::move(*entity);
    }

    meaning.prefab = description.base;
    if (!description.base.empty()) {
        if (detail::BlueprintResult base = prefab(description.base, description.origin); !base) {
            meaning.problems.push_back(std::move(base.error()));
            meaning.lacks_prefab = true;
            if (description.name.empty()) description.name = description.base;
            description.base.clear();
        }
    }
    const auto skipped = [&](const Diagnostic& problem, const Origin& /*origin*/, std::string_view /*entity*/) {
        meaning.problems.push_back(problem);
    };
    detail::BlueprintResult built =
        detail::BlueprintBuilder{app_.prefabs(), app_.scene(), blueprints_, skipped}.build(description);
    if (!built) meaning.problems.push_back(std::move(built.error()));
    meaning.blueprint = built ? *built : std::make_shared<const detail::Blueprint>(Node{description.name});
    return meaning;
}

detail::BlueprintResult Interpreter::prefab(std::string_view name, const Origin& origin) {
    const auto told_with_its_file = [](const Diagnostic& /*problem*/, const Origin& /*origin*/,
                                       std::string_view /*entity*/) {};
    return detail::BlueprintBuilder{app_.prefabs(), app_.scene(), blueprints_, told_with_its_file}.build_registered(
        name, origin);
}

const void* component_in(const detail::Blueprint& blueprint, const TypeInfo& type) {
    if (type.id == typeid(Node)) return &blueprint.node;
    if (type.id == typeid(Transform)) return &blueprint.transform;
    const auto found = std::ranges::find(blueprint.components, &type, [](const Object& held) { return &held.type(); });
    return found != blueprint.components.end() ? found->data() : nullptr;
}

} // namespace troupe::editor::model
