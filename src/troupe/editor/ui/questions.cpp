#include "troupe/editor/ui/questions.hpp"

#include <format>
#include <utility>

namespace troupe::editor {

Dialog save_question(std::string_view what, std::string_view doing, Dialog::Act discard, Dialog::Act save) {
    return {.title = std::format("Save {} before {}?", what, doing),
            .body = "Your changes will otherwise be lost.",
            .answers = {{"Don't Save", std::move(discard), ui::Tone::Danger},
                        {"Save", std::move(save), ui::Tone::Primary}}};
}

Dialog recovery_question(std::string_view what, Dialog::Act leave, Dialog::Act recover) {
    return {.title = std::format("Recover unsaved changes to {}?", what),
            .body =
                "The editor ended before they were saved. The version that you do not take is kept in .troupe/trash.",
            .answers = {{"Leave Them", std::move(leave)}, {"Recover", std::move(recover), ui::Tone::Primary}}};
}

Dialog changed_on_disk_question(std::string_view what, Dialog::Act keep, Dialog::Act reload) {
    // Neither answer is the default, since this may appear while the user is typing.
    return {.title = std::format("{} has changed on disk", what),
            .body =
                "If you reload it, Undo brings your version back. If you keep yours, a copy of the other is kept in "
                ".troupe/trash.",
            .answers = {{"Keep Mine", std::move(keep)}, {"Reload", std::move(reload)}},
            .can_cancel = false};
}

} // namespace troupe::editor
