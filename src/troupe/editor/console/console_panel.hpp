#pragma once

#include "troupe/editor/console/log_list.hpp"
#include "troupe/editor/console/prompt.hpp"
#include "troupe/editor/ui/context.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/tool_panel.hpp"

#include <memory>
#include <optional>

namespace troupe::editor {

/// The log, with a prompt for commands under it.
class ConsolePanel final : public ToolPanel {
public:
    /// Both must outlive it.
    ConsolePanel(Context& context, LogBook& book);

    [[nodiscard]] std::string_view title() const override { return "Console"; }
    [[nodiscard]] const char* icon() const override { return icon::logs; }
    bool update() override;
    void draw_tools() override;
    void draw() override;

private:
    void follow_open_file();
    void follow_keys();
    void draw_bottom_bar();

    Context& context_;
    LogBook& book_;
    LogFilter filter_;
    LogList list_;
    Prompt prompt_;
    std::shared_ptr<void> play_watch_;

    bool wants_search_ = false;
    std::uint64_t revision_seen_ = 0;
    std::uint64_t times_opened_ = 0;
    std::optional<Diagnostic> load_error_;
};

} // namespace troupe::editor
