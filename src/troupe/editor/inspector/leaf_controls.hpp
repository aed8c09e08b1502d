#pragma once

#include "troupe/editor/inspector/component_form.hpp"

namespace troupe::editor {

/// Whether one control shows the whole value: a number, bool, string, entity, vector, rotation, colour or asset
/// reference. A `Vec3` whose name ends in `color` is a colour.
[[nodiscard]] bool is_leaf(const Field& field);

void draw_leaf(ComponentForm& form, const Field& field);

} // namespace troupe::editor
