#pragma once

#include "troupe/control/stage.hpp"
#include "troupe/editor/model/workspace.hpp"

#include <tuple>

namespace troupe {
class Gpu;
} // namespace troupe

namespace troupe::editor {

/// The editor, as the control protocol sees it. Each edit is one step to undo, as if the user had made it.
class WorkspaceStage final : public control::Stage {
public:
    /// The editor's window must outlive it too.
    explicit WorkspaceStage(Workspace& workspace);
    ~WorkspaceStage() override;
    WorkspaceStage(const WorkspaceStage&) = delete;
    WorkspaceStage& operator=(const WorkspaceStage&) = delete;

    [[nodiscard]] App& app() override { return workspace_->app(); }
    [[nodiscard]] control::RunState state() override;
    [[nodiscard]] std::uint64_t frame() override;
    [[nodiscard]] control::Overview overview() override;

    Outcome<> play() override { return workspace_->play(); }
    void pause() override { workspace_->pause(); }
    void stop() override { workspace_->stop(); }
    void run_frame() override { std::ignore = workspace_->step(); }
    Outcome<std::vector<std::string>> reload() override { return workspace_->reload(); }
    Outcome<ImageData> capture(std::uint32_t width, std::uint32_t height) override;

    Outcome<> set(Entity entity, const control::Assignment& assignment) override;
    Outcome<Entity> spawn(const control::Newcomer& newcomer) override;
    Outcome<> despawn(Entity entity) override;
    Outcome<std::string> undo() override;
    Outcome<std::string> redo() override;
    Outcome<> save() override { return workspace_->save(); }

private:
    Workspace* workspace_;
    /// Null until the first picture.
    std::unique_ptr<Gpu> gpu_;
};

} // namespace troupe::editor
