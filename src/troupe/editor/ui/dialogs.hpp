#pragma once

#include "troupe/editor/model/scene_edits.hpp"
#include "troupe/editor/ui/widgets.hpp"

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace troupe::editor {

struct Dialog {
    /// Is given the field's text. If it fails, the dialog stays and says why.
    using Act = std::function<Outcome<>(const std::string& text)>;

    struct Answer {
        std::string label;
        Act act;
        ui::Tone tone = ui::Tone::Plain;
    };

    std::string title;
    std::string body;
    /// The first content of a field to type in, if it has one.
    std::optional<std::string> text;
    /// Enter gives the one that is `Primary`.
    std::vector<Answer> answers;
    bool can_cancel = true;
    /// If it is given, the dialog goes away once this is true.
    std::function<bool()> is_settled;
};

/// Questions that hold up the editor until they are answered, one at a time.
class Dialogs {
public:
    void ask(Dialog dialog) { waiting_.push_back(std::move(dialog)); }
    void draw();
    [[nodiscard]] bool empty() const { return waiting_.empty(); }

private:
    /// True once it is over.
    [[nodiscard]] bool draw_content(Dialog& dialog);
    [[nodiscard]] bool draw_answers(const Dialog& dialog);

    std::deque<Dialog> waiting_;
    std::string failure_;
    bool wants_focus_ = true;
};

} // namespace troupe::editor
