#pragma once

#include "troupe/assets/asset_database.hpp"
#include "troupe/editor/inspector/component_form.hpp"

namespace troupe::editor {

/// A picker of the project's files of that kind, which also takes one dropped on it. The field is an `AssetRef`, which
/// may be optional.
void draw_asset_field(ComponentForm& form, const Field& field, AssetKind kind);

} // namespace troupe::editor
