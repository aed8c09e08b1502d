#include "troupe/api/project_settings.hpp"

#include "troupe/api/game_state.hpp"
#include "troupe/assets/project.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/overlay.hpp"

namespace troupe {
namespace {

/// `load_project` has reported the others.
std::vector<InputButton> known_buttons(const std::vector<std::string>& names) {
    std::vector<InputButton> buttons;
    for (const std::string& name : names) {
        if (const std::optional<InputButton> button = InputButton::named(name)) buttons.push_back(*button);
    }
    return buttons;
}

InputMap input_map_of(const Project& project) {
    InputMap map = InputMap::defaults();
    for (const auto& [name, buttons] : project.buttons) map.buttons[name] = known_buttons(buttons);
    for (const auto& [name, axis] : project.axes) {
        map.axes[name] = {.left = known_buttons(axis.left),
                          .right = known_buttons(axis.right),
                          .down = known_buttons(axis.down),
                          .up = known_buttons(axis.up),
                          .x = gamepad_axis_named(axis.x),
                          .y = gamepad_axis_named(axis.y)};
    }
    return map;
}

} // namespace

void apply_project(App& app, const Project& project) {
    app.limits() = project.limits;
    const bool keeps = project.reload == Project::Reload::Keep;
    api::need<ScriptHost>(app).set_reload_mode(keeps ? ReloadMode::Keep : ReloadMode::Restart);
    api::need<Resolution>(app) = {project.resolution[0], project.resolution[1]};
    api::need<Input>(app).map = input_map_of(project);
}

} // namespace troupe
