#include "troupe/editor/nodes/canvas/node_palette.hpp"

#include "troupe/editor/nodes/sheet/look.hpp"
#include "troupe/editor/ui/picker.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace troupe::editor::nodes {

void NodePalette::open(Request request, ImVec2 pixel) {
    request_ = std::move(request);
    opens_at_ = pixel;
}

const Recipe* NodePalette::draw() {
    constexpr const char* id = "palette";
    if (opens_at_) ui::open_at(id, *std::exchange(opens_at_, std::nullopt));
    if (!ImGui::IsPopupOpen(id)) request_.reset();
    if (!request_) return nullptr;

    const std::optional<LooseEnd>& end = request_->end;
    const std::string hint =
        end ? std::format("Nodes that {} {}", end->is_output ? "take" : "give", name_of(end->type)) : "Add a node";
    const std::optional<std::string> key = ui::picker(id, hint, [this] {
        std::vector<ui::Choice> choices;
        choices.reserve(request_->recipes.size());
        for (const Recipe& recipe : request_->recipes) {
            choices.push_back(
                {recipe.key, recipe.label, recipe.detail, recipe.heading, symbol_of(recipe.node.kind).icon});
        }
        return choices;
    });
    return key ? &*std::ranges::find(request_->recipes, *key, &Recipe::key) : nullptr;
}

} // namespace troupe::editor::nodes
