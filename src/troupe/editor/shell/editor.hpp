#pragma once

#include "troupe/editor/model/workspace.hpp"
#include "troupe/editor/ui/landmarks.hpp"
#include "troupe/editor/ui/preferences.hpp"
#include "troupe/platform/window.hpp"

#include <memory>
#include <span>

namespace troupe::editor {

class LogBook;

/// What an editor is lent, for as long as it lives.
struct EditorHost {
    Window& window;
    Preferences& preferences;
    /// If it is given, it gets all that the Console does.
    const Log* echo = nullptr;
    /// If it is given, each frame fills it afresh.
    Landmarks* landmarks = nullptr;
};

/// The whole editor, in a window that its caller runs. There can be one at a time in a process.
class Editor {
public:
    [[nodiscard]] static Outcome<std::unique_ptr<Editor>> open(const WorkspaceOptions& options, const EditorHost& host);
    ~Editor();
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;

    /// Takes in what has happened in the last `dt` seconds, and runs the game if it is playing. False if the picture
    /// would be the same as the last, so that `draw` may be left out.
    bool update(std::span<const WindowEvent> events, double dt);
    /// Lets the panels act on the events, and draws them into the window's framebuffer.
    void draw();
    /// Whether the user has quit, and answered for any unsaved work.
    [[nodiscard]] bool is_closed() const;
    /// Whether some events are still to be acted on.
    [[nodiscard]] bool is_behind() const;

    [[nodiscard]] Workspace& workspace();
    [[nodiscard]] const LogBook& log() const;

private:
    class Shell;
    explicit Editor(std::unique_ptr<Shell> shell);

    std::unique_ptr<Shell> shell_;
};

} // namespace troupe::editor
