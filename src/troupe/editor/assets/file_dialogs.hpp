#pragma once

#include "troupe/editor/ui/context.hpp"

#include <functional>
#include <string>
#include <string_view>

namespace troupe::editor {

/// Is told where the file or folder is now.
using FileArrived = std::function<void(std::string_view path)>;

/// `path` is a suggestion. One with no extension asks for a folder.
void ask_to_create(Context& context, std::string_view what, const std::string& path, FileArrived arrived);
void ask_to_rename(Context& context, const std::string& path, FileArrived arrived);
void ask_to_delete(Context& context, const std::string& path);

} // namespace troupe::editor
