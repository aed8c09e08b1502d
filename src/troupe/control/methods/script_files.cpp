#include "troupe/control/methods/script_files.hpp"

#include "troupe/assets/asset_server.hpp"
#include "troupe/control/digest.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#if TROUPE_HAS_OBJECTS
#include "troupe/objects/check_module.hpp"
#include "troupe/objects/script_object.hpp"
#include "troupe/objects/script_object_system.hpp"
#endif

#include <algorithm>
#include <ranges>
#include <unordered_map>

namespace troupe::control {
namespace {

class ScriptCensus {
public:
    explicit ScriptCensus(App& app) : app_(app), host_(*app.resource<ScriptHost>()) {}

    std::vector<ScriptFile> take() {
        const Scene& scene = app_.scene();
        scene.each<Script>([&](Entity entity, const Script& script) { add(entity, 0, script); });
        scene.each<Scripts>([&](Entity entity, const Scripts& scripts) {
            for (std::size_t index = 0; index < scripts.list.size(); ++index)
                add(entity, index + 1, scripts.list[index]);
        });
#if TROUPE_HAS_OBJECTS
        scene.each<ScriptObject>([&](Entity entity, const ScriptObject& object) { add(entity, object); });
#endif
        return files_ | std::views::values | std::views::as_rvalue | std::ranges::to<std::vector>();
    }

private:
    /// `describe` is called the first time that the file is met.
    template <class Asset, class Describe>
    ScriptFile& file_of(const AssetRef<Asset>& source, const Describe& describe) {
        ScriptFile*& known = by_reference_[source.identity()];
        if (known != nullptr) return *known;
        const AssetHandle<Asset> asset = app_.resource<AssetServer>()->load(source);
        const auto [entry, is_new] = files_.try_emplace(asset.path(), asset.path());
        known = &entry->second;
        if (is_new) describe(*known, asset);
        return *known;
    }

    void count(ScriptFile& file, Entity entity, bool is_enabled, const Diagnostic* error) const {
        file.entities.push_back(entity);
        file.disabled += is_enabled ? 0 : 1;
        // With nothing to run, one that has not started yet never will.
        if (!is_enabled || (error == nullptr && !file.hashes.empty())) return;
        if (file.paused++ > 0 || error == nullptr) return;
        file.paused_entity = app_.scene().name_of(entity);
        const auto is_same = [&](const Diagnostic& known) {
            return known.code == error->code && known.file == error->file && known.line == error->line;
        };
        if (std::ranges::none_of(file.problems, is_same)) file.problems.push_back(*error);
    }

    void add(Entity entity, std::size_t slot, const Script& script) {
        if (script.source.empty()) return;
        ScriptFile& file = file_of(script.source, [&](ScriptFile& met, const AssetHandle<ScriptAsset>& /*asset*/) {
            CompileOutcome compiled = host_.compiled(script.source);
            for (const auto& [path, source] : compiled.sources) met.hashes.emplace(path, sha256(source->text));
            met.problems = std::move(compiled.problems);
        });
        const ScriptError* error = host_.error_of(entity, slot);
        count(file, entity, script.enabled, error != nullptr ? &error->diagnostic : nullptr);
    }

#if TROUPE_HAS_OBJECTS
    void add(Entity entity, const ScriptObject& object) {
        if (object.script_url.empty()) return;
        ScriptFile& file =
            file_of(object.script_url, [&](ScriptFile& met, const AssetHandle<ScriptObjectAsset>& asset) {
                met.problems = check_module(*app_.resource<AssetServer>(), app_.limits(), met.path, CheckDepth::Syntax);
                if (asset && !has_errors(met.problems)) met.hashes.emplace(met.path, sha256(asset->text));
            });
        count(file, entity, object.enabled, app_.resource<ScriptObjectSystem>()->error_of(entity));
    }
#endif

    App& app_;
    ScriptHost& host_;
    std::map<std::string, ScriptFile> files_;
    /// A crowd shares one reference, which spares it the look-up by path.
    std::unordered_map<const void*, ScriptFile*> by_reference_;
};

} // namespace

std::vector<ScriptFile> script_files_of(App& app) {
    return ScriptCensus{app}.take();
}

} // namespace troupe::control
