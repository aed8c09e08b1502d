#pragma once

#include "troupe/editor/model/workspace.hpp"
#include "troupe/editor/ui/preferences.hpp"
#include "troupe/platform/window.hpp"

#include <cstdint>
#include <functional>
#include <string_view>

namespace troupe::editor {

class Commands;
class Dialogs;
class Notices;

/// What every panel works with.
struct Context {
    Workspace& workspace;
    Window& window;
    Preferences& preferences;
    Notices& notices;
    Dialogs& dialogs;
    Commands& commands;
    /// Opens a file of the project when the frame ends: as text at that line, or with line 0 in whatever suits it.
    std::function<void(std::string_view path, std::uint32_t line)> open_file;
    /// Brings up the tab of that title in the area under the viewport, and gives it the focus.
    std::function<void(std::string_view title)> show_tool;
    /// Opens a graph when the frame ends, and shows its node of that id.
    std::function<void(std::string_view path, std::string_view node)> open_node;

    /// Tells the user why, if it did not.
    template <class T>
    bool succeeded(const Outcome<T>& outcome) {
        if (!outcome) tell(outcome.error());
        return outcome.has_value();
    }

    void tell(const Diagnostic& failure);
};

} // namespace troupe::editor
