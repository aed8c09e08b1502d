#pragma once

#include "troupe/editor/ui/context.hpp"

#include <functional>
#include <string>

namespace troupe::editor {

class Panels;

/// Opening and saving, with the questions that keep work from being lost.
class FileFlows {
public:
    using Next = std::function<void()>;

    FileFlows(Context& context, Panels& panels) : context_(context), panels_(panels) {}

    /// Does `next` at once if nothing is unsaved, and otherwise unless the user cancels.
    void after_saving(std::string_view doing, const Next& next);
    /// A scene that has no file yet asks for one. `next` follows a success.
    void save(const Next& next = {});
    void save_as(Next next = {});
    /// The files that the panels have changed. False, with the user told, if one could not be saved.
    bool save_panels();
    /// Those, and the scene.
    void save_everything();
    /// As `after_saving`, for all of those.
    void quit(Next next);
    void open(std::string path);
    /// While a prefab is open: the scene that was open before it.
    [[nodiscard]] bool has_last_scene() const;
    void open_last_scene() { open(last_scene_); }
    void save_as_prefab();
    /// Once a frame: puts the workspace's `Question` to the user.
    void follow_question();

private:
    void save_and_quit(Next next);

    Context& context_;
    Panels& panels_;
    std::string last_scene_;
    Question asked_ = Question::None;
};

} // namespace troupe::editor
