#include "troupe/script/script_module.hpp"

#include "troupe/assets/asset_codec.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/prelude.hpp"

namespace troupe {
namespace {

/// Prop by prop, so that a scene that overrides one keeps the rest of its prefab's.
std::expected<void, std::string> merge_props(ScriptProps& props, const ron::Value& value) {
    std::optional<ScriptProps> read = ScriptProps::from_ron(value);
    if (!read) return std::unexpected{R"(expected a map from names to values, such as {"speed": 2.0})"};
    std::vector<ron::Entry> entries;
    const ron::Value held = props.to_ron();
    for (const ron::Entry& entry : held.entries()) {
        if (read->find(entry.key.text()) == nullptr) entries.push_back(entry);
    }
    const ron::Value given = read->to_ron();
    entries.append_range(given.entries());
    props = *ScriptProps::from_ron(ron::Value::map(std::move(entries)));
    return {};
}

void write_props(const ScriptProps& props, ron::Visitor& visitor) {
    ron::visit(props.to_ron(), visitor);
}

void enable_if_given_a_source(Script& script, GivenFields given) {
    if (given("source") && !given("enabled")) script.enabled = !script.source.empty();
}

void declare_script_components(TypeRegistry& types) {
    describe_asset_ref<ScriptAsset>(types, AssetKind::Script);
    types.describe<ScriptProps>("ScriptProps").codec(merge_props, write_props);
    types.add<Script>("Script")
        .field<&Script::source>("source")
        .field<&Script::enabled>("enabled", {.always_written = true})
        .field<&Script::props>("props")
        .after_read(enable_if_given_a_source)
        .addable();
    types.add<Scripts>("Scripts").transparent<&Scripts::list>().addable();
}

} // namespace

void ScriptModule::build(App& app) {
    if (app.resource<AssetServer>() == nullptr) app.add_module<AssetModule>(".");
    declare_script_components(app.types());
    app.insert_resource<ScriptExtensions>(app);
    app.insert_resource<ScriptHost>(app, *app.resource<AssetServer>(), options_);
    app.add_system(Schedule::First, [](App& world) {
        script::run_preludes(world);
        if (auto* host = world.resource<ScriptHost>()) host->start();
    });
    app.add_system(Schedule::FixedUpdate, [](App& world) {
        if (auto* host = world.resource<ScriptHost>()) host->fixed_update();
    });
    app.add_system(Schedule::Update, [](App& world) {
        if (auto* host = world.resource<ScriptHost>()) host->update();
    });
}

} // namespace troupe
