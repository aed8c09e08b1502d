#include "troupe/editor/nodes/sheet/look.hpp"

#include "troupe/editor/ui/icons.hpp"

namespace troupe::editor::nodes {

ImU32 color_of(graph::DataType type) {
    using enum graph::DataType;
    switch (type) {
    case Flow: return IM_COL32(226, 229, 236, 255);
    case Bool: return IM_COL32(240, 128, 170, 255);
    case Int: return IM_COL32(70, 212, 190, 255);
    case Float: return IM_COL32(158, 218, 98, 255);
    case String: return IM_COL32(204, 152, 250, 255);
    case Vec3: return IM_COL32(240, 212, 96, 255);
    case Entity: return IM_COL32(96, 176, 255, 255);
    case Any: break;
    }
    return IM_COL32(148, 157, 176, 255);
}

Symbol symbol_of(graph::NodeKind kind) {
    using enum graph::NodeCategory;
    if (kind == graph::NodeKind::Unknown) return {icon::circle_dashed, IM_COL32(70, 72, 80, 255)};
    if (kind == graph::NodeKind::Call) return {icon::square_function, IM_COL32(76, 84, 178, 255)};
    switch (info_of(kind).category) {
    case Event: return {icon::zap, IM_COL32(168, 60, 68, 255)};
    case FlowControl: return {icon::git_branch, IM_COL32(88, 97, 118, 255)};
    case Action: return {icon::play, IM_COL32(42, 104, 172, 255)};
    case Variable: return {icon::variable, IM_COL32(120, 78, 168, 255)};
    case Math: return {icon::sigma, IM_COL32(52, 124, 82, 255)};
    case Condition: break;
    }
    return {icon::equal, IM_COL32(32, 122, 132, 255)};
}

} // namespace troupe::editor::nodes
