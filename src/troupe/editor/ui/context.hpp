#pragma once

#include "troupe/editor/model/workspace.hpp"
#include "troupe/editor/ui/preferences.hpp"
#include "troupe/platform/window.hpp"

namespace troupe::editor {

class Dialogs;
class Notices;

/// What every panel works with.
struct Context {
    Workspace& workspace;
    Window& window;
    Preferences& preferences;
    Notices& notices;
    Dialogs& dialogs;

    /// Tells the user why, if it did not.
    template <class T>
    bool succeeded(const Outcome<T>& outcome) {
        if (!outcome) tell(outcome.error());
        return outcome.has_value();
    }

    void tell(const Diagnostic& failure);
};

} // namespace troupe::editor
