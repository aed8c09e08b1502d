#pragma once

#include "troupe/editor/model/document/scene_document.hpp"

namespace troupe::editor::model {

/// Cuts the text of a scene or prefab file into the pieces of its items. It fails where loading the file would.
[[nodiscard]] Outcome<Draft> split_file(std::string text, const std::string& name, const Limits& limits);

/// The field that holds an item's children.
[[nodiscard]] inline std::string_view list_key(ItemKind kind) {
    return kind == ItemKind::Top ? "entities" : "children";
}

} // namespace troupe::editor::model
