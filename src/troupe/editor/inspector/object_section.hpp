#pragma once

#include "troupe/editor/inspector/component_form.hpp"

namespace troupe::editor {

/// The fields of a `ScriptObject`, its state, its error, and its `data` as the class declares it. False, having drawn
/// nothing, for any other field.
bool draw_script_object(ComponentForm& form, const Field& field);

} // namespace troupe::editor
