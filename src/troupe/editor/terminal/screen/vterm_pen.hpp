#pragma once

#include "troupe/editor/terminal/screen/cell.hpp"

#include <vterm.h>

namespace troupe::editor::terminal {

/// Follows a change that libvterm has made to its own pen.
void set_attribute(Pen& pen, VTermAttr attribute, const VTermValue& value);

} // namespace troupe::editor::terminal
