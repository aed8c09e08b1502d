#pragma once

#include "troupe/editor/ui/context.hpp"

#include <functional>
#include <string>

namespace troupe::editor {

/// Opening and saving, with the questions that keep work from being lost.
class FileFlows {
public:
    using Next = std::function<void()>;

    explicit FileFlows(Context& context) : context_(context) {}

    /// Does `next` at once if nothing is unsaved, and otherwise unless the user cancels.
    void after_saving(std::string_view doing, Next next);
    /// A scene that has no file yet asks for one. `next` follows a success.
    void save(const Next& next = {});
    void save_as(Next next = {});
    void open(std::string path);
    void save_as_prefab();
    /// Once a frame: puts the workspace's `Question` to the user.
    void follow_question();

private:
    Context& context_;
    Question asked_ = Question::None;
};

} // namespace troupe::editor
