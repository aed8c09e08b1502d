#pragma once

#include "troupe/editor/nodes/document/catalog.hpp"

#include <imgui.h>

#include <optional>
#include <vector>

namespace troupe::editor::nodes {

/// The popup in which a node is chosen.
class NodePalette {
public:
    struct Request {
        std::vector<Recipe> recipes;
        /// Where the node is to go, and what it is to be wired to.
        NodePosition corner;
        std::optional<LooseEnd> end;
    };

    void open(Request request, ImVec2 pixel);
    /// Null unless it is open, or a recipe was chosen in this frame.
    [[nodiscard]] const Request* request() const { return request_ ? &*request_ : nullptr; }
    /// The recipe that was chosen in this frame, or null.
    [[nodiscard]] const Recipe* draw();

private:
    std::optional<Request> request_;
    std::optional<ImVec2> opens_at_;
};

} // namespace troupe::editor::nodes
