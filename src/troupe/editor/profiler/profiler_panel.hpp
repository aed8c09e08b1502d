#pragma once

#include "troupe/editor/profiler/profile.hpp"
#include "troupe/editor/ui/context.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/tool_panel.hpp"

#include <chrono>
#include <memory>
#include <optional>

namespace troupe::editor {

/// Where the time of the game that is playing goes, or that of the last one.
class ProfilerPanel final : public ToolPanel {
public:
    /// `context` must outlive it.
    explicit ProfilerPanel(Context& context);

    [[nodiscard]] std::string_view title() const override { return "Profiler"; }
    [[nodiscard]] const char* icon() const override { return icon::activity; }
    [[nodiscard]] float useful_height() const override { return 300; }
    bool update() override;
    void draw_tools() override;
    void draw() override;

private:
    void record(App& game, bool is_running_on);

    Context& context_;
    Profile profile_;
    std::shared_ptr<void> play_watch_;
    bool has_play_ended_ = false;
    /// When the last frame ended, unless the game has stood still since.
    std::optional<std::chrono::steady_clock::time_point> last_frame_;
};

} // namespace troupe::editor
