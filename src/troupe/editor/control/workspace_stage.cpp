#include "troupe/editor/control/workspace_stage.hpp"

#include "troupe/editor/actions/step.hpp"
#include "troupe/editor/model/edits/refusal.hpp"
#include "troupe/render/canvas.hpp"
#include "troupe/render/gpu.hpp"
#include "troupe/render/renderer.hpp"
#include "troupe/render/scene_query.hpp"
#include "troupe/world/app.hpp"

#include <format>
#include <utility>

namespace troupe::editor {

WorkspaceStage::WorkspaceStage(Workspace& workspace) : workspace_(&workspace) {}

WorkspaceStage::~WorkspaceStage() = default;

control::RunState WorkspaceStage::state() {
    switch (workspace_->play_state()) {
    case PlayState::Stopped: return control::RunState::Stopped;
    case PlayState::Playing: return control::RunState::Playing;
    case PlayState::Paused: return control::RunState::Paused;
    }
    std::unreachable();
}

std::uint64_t WorkspaceStage::frame() {
    return workspace_->play_state() == PlayState::Stopped ? 0 : app().time().frame;
}

control::Overview WorkspaceStage::overview() {
    control::Overview overview{true, workspace_->root(), workspace_->scene_path(), workspace_->is_modified()};
    if (const Diagnostic* error = workspace_->load_error()) overview.error = *error;
    return overview;
}

Outcome<ImageData> WorkspaceStage::capture(std::uint32_t width, std::uint32_t height) {
    if (!gpu_) {
        Outcome<std::unique_ptr<Gpu>> gpu = Gpu::create();
        if (!gpu) return std::unexpected{std::move(gpu.error())};
        gpu_ = std::move(*gpu);
    }
    Canvas canvas{*gpu_};
    canvas.resize({width, height});
    Renderer{*gpu_, app()}.draw(game_view(app()), canvas);
    return canvas.read();
}

Outcome<> WorkspaceStage::set(Entity entity, const control::Assignment& assignment) {
    SceneEdits& edits = workspace_->edits();
    if (assignment.removes()) return edits.remove_component(entity, *assignment.component);
    return edits.set(entity, *assignment.component, assignment.field, assignment.value);
}

Outcome<Entity> WorkspaceStage::spawn(const control::Newcomer& newcomer) {
    SceneEdits& edits = workspace_->edits();
    return in_one_step(edits, std::format("Add {}", newcomer.prefab), [&] {
        Outcome<Entity> entity = edits.add(newcomer.prefab, {.parent = newcomer.parent});
        for (const control::Assignment& assignment : newcomer.assignments) {
            entity =
                entity.and_then([&](Entity made) { return set(made, assignment).transform([&] { return made; }); });
        }
        return entity;
    });
}

Outcome<> WorkspaceStage::despawn(Entity entity) {
    return workspace_->edits().remove({&entity, 1});
}

Outcome<std::string> WorkspaceStage::undo() {
    const std::optional<std::string> label = workspace_->edits().undo_label();
    if (!label) return model::refusal("there is nothing to undo");
    workspace_->edits().undo();
    return *label;
}

Outcome<std::string> WorkspaceStage::redo() {
    const std::optional<std::string> label = workspace_->edits().redo_label();
    if (!label) return model::refusal("there is nothing to redo");
    workspace_->edits().redo();
    return *label;
}

} // namespace troupe::editor
