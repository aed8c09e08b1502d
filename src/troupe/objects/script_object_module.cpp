#include "troupe/objects/script_object_module.hpp"

#include "troupe/assets/asset_codec.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/assets/shown.hpp"
#include "troupe/objects/stage.hpp"
#include "troupe/reflect/type_registry.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace troupe {
namespace {

using Outcome = std::expected<void, std::string>;

constexpr std::array<std::string_view, 4> state_names{"idle", "loading", "ready", "error"};

Outcome read_state(ScriptObjectState& state, const ron::Value& value) {
    const auto* const found = std::ranges::find(state_names, value.text());
    if (found == state_names.end()) return std::unexpected{R"(expected "idle", "loading", "ready" or "error")"};
    state = static_cast<ScriptObjectState>(found - state_names.begin());
    return {};
}

void write_state(const ScriptObjectState& state, ron::Visitor& visitor) {
    visitor.string(state_names[std::to_underlying(state)]);
}

/// Name by name, so that a scene that overrides one value keeps the rest of its prefab's.
Outcome merge_data(ron::Value& held, const ron::Value& given) {
    const auto is_named = [](const ron::Entry& entry) {
        return entry.key.kind() == ron::Kind::String || entry.key.kind() == ron::Kind::Name;
    };
    if ((given.kind() != ron::Kind::Map && !given.is_struct()) || !std::ranges::all_of(given.entries(), is_named)) {
        return std::unexpected{R"(expected a map from names to values, such as {"speed": 2.0})"};
    }
    std::vector<ron::Entry> entries;
    std::map<std::string_view, std::size_t> places;
    for (const ron::Value* values : {&std::as_const(held), &given}) {
        for (const auto& [key, value] : values->entries()) {
            const auto [place, is_new] = places.try_emplace(key.text(), entries.size());
            if (is_new) entries.push_back({ron::Value::string(key.text()), {}});
            entries[place->second].value = value;
        }
    }
    held = ron::Value::map(std::move(entries));
    return {};
}

} // namespace

void ScriptObjectModule::build(App& app) {
    if (app.resource<AssetServer>() == nullptr) app.add_module<AssetModule>(".");
    TypeRegistry& types = app.types();
    describe_asset_ref<ScriptObjectAsset>(types, AssetKind::Script);
    types.describe<ScriptObjectState>("ScriptObjectState").codec(read_state, write_state);
    types.describe<ScriptObjectData>("ScriptObjectData")
        .codec([](ScriptObjectData& data, const ron::Value& value) { return merge_data(data.values_, value); },
               [](const ScriptObjectData& data, ron::Visitor& visitor) { ron::visit(data.to_ron(), visitor); });
    types.add<ScriptObject>("ScriptObject")
        .field<&ScriptObject::script_url>("script_url")
        .field<&ScriptObject::class_name>("class_name")
        .field<&ScriptObject::enabled>("enabled")
        .field<&ScriptObject::data>("data")
        .field<&ScriptObject::runtime_state>("runtime_state", {.transient = true})
        .field<&ScriptObject::runtime_error>("runtime_error", {.transient = true})
        .addable();
    app.insert_resource<ScriptObjectSystem>(app, *app.resource<AssetServer>());
    app.insert_resource<ShownObjects>([&app](ShownObjects::Visit visit) {
        if (const auto* system = app.resource<ScriptObjectSystem>()) system->each_visible(visit);
    });
    app.add_system(Schedule::Update, [](App& world) {
        if (auto* system = world.resource<ScriptObjectSystem>()) system->update();
    });
}

void ScriptObjectModule::remove(App& app) {
    if (auto* system = app.resource<ScriptObjectSystem>()) system->stage_->dispose_all();
}

} // namespace troupe
