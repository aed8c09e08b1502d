#pragma once

#include "troupe/base/diagnostic.hpp"

#include <string_view>

namespace troupe::editor::ui {

/// The message, the place and the source line, on the colour of its severity. True if the place was clicked.
bool problem_box(const Diagnostic& problem);

/// What a panel shows in place of a file that does not load, from `top` in its window down. True as above.
bool unreadable_file(std::string_view path, const Diagnostic& error, float top);

} // namespace troupe::editor::ui
