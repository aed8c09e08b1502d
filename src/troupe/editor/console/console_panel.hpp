#pragma once

#include "troupe/editor/console/log_book.hpp"
#include "troupe/editor/ui/context.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/tool_panel.hpp"

namespace troupe::editor {

/// The log.
class ConsolePanel final : public ToolPanel {
public:
    ConsolePanel(Context& context, LogBook& book) : context_(context), book_(book) {}

    [[nodiscard]] std::string_view title() const override { return "Console"; }
    [[nodiscard]] const char* icon() const override { return icon::terminal; }
    bool update() override;
    void draw_tools() override;
    void draw() override;

private:
    void draw_entry(const LogBook::Entry& entry);

    Context& context_;
    LogBook& book_;
    std::uint64_t revision_seen_ = 0;
};

} // namespace troupe::editor
