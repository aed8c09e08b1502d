#pragma once

#include "troupe/editor/ui/context.hpp"

namespace troupe::editor {

/// Undo and redo, the clipboard, and all else that acts on the selection with no panel's help.
void add_scene_commands(Context& context);
/// `prepare` is called before a game starts, and may forbid that.
void add_play_commands(Context& context, const std::function<bool()>& prepare);
void add_view_commands(Context& context);

} // namespace troupe::editor
