#include "troupe/editor/actions/script_outlines.hpp"

#include "troupe/assets/asset_server.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>

namespace troupe::editor {

ScriptOutlines::ScriptOutlines(Workspace& workspace) : workspace_(workspace) {
    subscription_ = workspace.on_app_ending([this](App& ending) {
        if (&ending == editing_) editing_ = nullptr;
    });
    update();
}

void ScriptOutlines::update() {
    if (workspace_.play_state() == PlayState::Stopped) editing_ = &workspace_.app();
    // Both only rise, and a file that moves may change no asset.
    const std::uint64_t revision = workspace_.app().resource<AssetServer>()->revision() + workspace_.files().revision();
    if (std::exchange(revision_, revision) != revision) outlines_.clear();
}

const ScriptOutline& ScriptOutlines::of(const AssetRef<ScriptAsset>& source) {
    const auto [entry, is_new] = outlines_.try_emplace({std::string{source.path()}, std::string{source.uid()}});
    ScriptOutline& outline = entry->second;
    if (!is_new || editing_ == nullptr || source.empty()) return outline;
    ScriptHost& host = *editing_->resource<ScriptHost>();
    outline.problems = host.check(source);
    if (auto props = host.props_of(source)) {
        outline.props = std::move(*props);
    } else if (!has_errors(outline.problems)) {
        outline.problems.push_back(std::move(props.error()));
    }
    return outline;
}

const Diagnostic* ScriptOutlines::error_of(Entity entity, std::size_t slot, const Script& script) {
    if (const ScriptError* paused = workspace_.app().resource<ScriptHost>()->error_of(entity, slot)) {
        return &paused->diagnostic;
    }
    const Diagnostics& problems = of(script.source).problems;
    const auto error = std::ranges::find(problems, Severity::Error, &Diagnostic::severity);
    return error != problems.end() ? &*error : nullptr;
}

const Diagnostic* ScriptOutlines::error_of(Entity entity) {
    const Scene& scene = workspace_.app().scene();
    const auto* first = scene.get<Script>(entity);
    const auto* further = scene.get<Scripts>(entity);
    const Diagnostic* error = first != nullptr ? error_of(entity, 0, *first) : nullptr;
    for (std::size_t index = 0; error == nullptr && further != nullptr && index < further->list.size(); ++index) {
        error = error_of(entity, index + 1, further->list[index]);
    }
    return error;
}

} // namespace troupe::editor
