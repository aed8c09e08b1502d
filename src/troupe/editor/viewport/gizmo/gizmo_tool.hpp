#pragma once

#include "troupe/editor/ui/context.hpp"
#include "troupe/editor/viewport/gizmo/dragged_entity.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace troupe::editor::viewport {

/// Edits the selection with a gizmo. Each drag is one step to undo.
class GizmoTool {
public:
    explicit GizmoTool(Context& context) : context_(&context) {}

    /// Nothing if no selected entity can be edited, or they are behind the eye. Its cost is bounded.
    [[nodiscard]] std::optional<Gizmo> gizmo(const Picture& picture, Tool tool) const;
    /// Null unless one is under way.
    [[nodiscard]] const GizmoDrag* drag() const { return held_ ? &held_->drag : nullptr; }

    void begin(const Gizmo& gizmo, Grip grip, ImVec2 pointer);
    /// A drag ends by itself when the workspace turns to another world or file.
    void follow(ImVec2 pointer, bool snaps);
    void end();
    void cancel();
    /// Before that app is destroyed.
    void forget(const App& app);

private:
    struct Held {
        GizmoDrag drag;
        SceneEdits* edits = nullptr;
        const App* app = nullptr;
        std::uint64_t times_opened = 0;
        std::vector<DraggedEntity> entities;
        /// A click that goes nowhere edits nothing, not even in a game that moves the entity meanwhile.
        bool has_changed = false;
    };

    void apply();

    Context* context_;
    std::optional<Held> held_;
};

} // namespace troupe::editor::viewport
