#include "troupe/editor/ui/commands.hpp"

#include "troupe/editor/ui/gui_input.hpp"
#include "troupe/editor/ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace troupe::editor {

const Command& Commands::find(std::string_view label) const {
    const auto found = std::ranges::find(all_, label, &Command::label);
    if (found == all_.end()) throw std::out_of_range{"no command is labelled " + std::string{label}};
    return *found;
}

void Commands::request(std::string_view label) {
    defer([command = find(label)] {
        if (!command.is_enabled || command.is_enabled()) command.run();
    });
}

void Commands::draw_menu(std::initializer_list<std::string_view> labels) {
    for (const std::string_view label : labels) {
        if (label.empty()) {
            ui::divider();
            continue;
        }
        const Command& command = find(label);
        const std::string caption = command.caption ? command.caption() : command.label;
        if (ui::menu_item({.icon = command.icon,
                           .label = caption,
                           .shortcut = command.shortcuts.empty() ? "" : command.shortcuts.front(),
                           .enabled = !command.is_enabled || command.is_enabled()})) {
            request(label);
        }
    }
}

void Commands::follow_shortcuts(KeyFocus focus) {
    const auto is_pressed = [](std::string_view shortcut) { return ImGui::IsKeyChordPressed(chord_of(shortcut)); };
    for (const Command& command : all_) {
        if (focus > command.reach || std::ranges::none_of(command.shortcuts, is_pressed)) continue;
        // What is being typed takes effect first.
        if (focus == KeyFocus::TextField) ImGui::ClearActiveID();
        request(command.label);
    }
}

bool Commands::claims(int chord, KeyFocus focus) const {
    return std::ranges::any_of(all_, [&](const Command& command) {
        return focus <= command.reach && std::ranges::contains(command.shortcuts, chord, chord_of);
    });
}

void Commands::finish_frame() {
    for (const std::function<void()>& work : std::exchange(deferred_, {})) work();
}

} // namespace troupe::editor
