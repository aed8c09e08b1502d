#pragma once

// What the editor asks before work can be lost, in the same words for a scene and for a graph.

#include "troupe/editor/ui/dialogs.hpp"

#include <string_view>

namespace troupe::editor {

[[nodiscard]] Dialog save_question(std::string_view what, std::string_view doing, Dialog::Act discard,
                                   Dialog::Act save);
[[nodiscard]] Dialog recovery_question(std::string_view what, Dialog::Act leave, Dialog::Act recover);
/// It cannot be cancelled.
[[nodiscard]] Dialog changed_on_disk_question(std::string_view what, Dialog::Act keep, Dialog::Act reload);

} // namespace troupe::editor
