#pragma once

#include "troupe/editor/console/command_history.hpp"
#include "troupe/editor/console/shell_command.hpp"
#include "troupe/editor/ui/context.hpp"

#include <string>

namespace troupe::editor {

/// The `$` field, and the command that it is running.
class Prompt {
public:
    /// Both must outlive it.
    Prompt(Context& context, LogBook& book) : context_(context), command_(book) {}

    /// Once a frame. True if it has something new to show.
    bool update() { return command_.update(); }
    /// One line of that width. True if it has just started a command.
    bool draw(float width);
    void stop() { command_.stop(); }

private:
    /// True on Enter.
    bool draw_field(float width);
    void paint_hint() const;
    bool run();

    Context& context_;
    ShellCommand command_;
    CommandHistory history_;
    std::string typed_;
};

} // namespace troupe::editor
