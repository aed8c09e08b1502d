#pragma once

#include "troupe/editor/nodes/sheet/lens.hpp"
#include "troupe/editor/nodes/sheet/sheet.hpp"

namespace troupe::editor::nodes {

/// What is at a point of a sheet. It lasts as long as the sheet.
struct Hit {
    /// Also set for its port or field.
    const SheetNode* node = nullptr;
    const SheetPort* port = nullptr;
    const SheetField* field = nullptr;
    const SheetWire* wire = nullptr;
    /// A box is hit by its title or its corner only, so that its inside is as good as empty canvas.
    std::optional<std::size_t> box;
    bool is_box_corner = false;

    bool operator==(const Hit&) const = default;
};

/// Selected nodes lie over the others.
[[nodiscard]] Hit hit_at(const Sheet& sheet, const Lens& lens, const GraphSelection& selection, ImVec2 point);

} // namespace troupe::editor::nodes
