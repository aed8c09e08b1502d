#include "troupe/editor/hierarchy/add_menu.hpp"

#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/symbols.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/prefab.hpp"

#include <algorithm>

namespace troupe::editor {

std::vector<ui::Choice> prefab_choices(const App& app) {
    std::vector<ui::Choice> choices;
    for (const Prefab* prefab : app.prefabs().list()) {
        ui::Choice& choice =
            choices.emplace_back(prefab->name, prefab->name, "", prefab->category, icon::circle_dashed);
        if (prefab->origin.file) {
            choice.icon = icon::package;
            if (choice.heading.empty()) choice.heading = "Project";
        } else if (!prefab->components.empty()) {
            choice.icon = symbol_of_component(prefab->components.front().type).icon;
        }
    }
    std::ranges::stable_sort(choices, {}, &ui::Choice::heading);
    return choices;
}

} // namespace troupe::editor
