#include "troupe/editor/shell/scene_commands.hpp"

#include "troupe/editor/actions/asset_use.hpp"
#include "troupe/editor/ui/commands.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::editor {
namespace {

std::vector<Entity> selected_tops(Workspace& workspace) {
    return workspace.selection().topmost(workspace.app().scene());
}

void select_result(Context& context, const Outcome<std::vector<Entity>>& made) {
    if (context.succeeded(made)) context.workspace.selection().set(*made);
}

/// The selected entity if it is an instance of a prefab, or the instance that it is part of.
Entity selected_instance(Workspace& workspace) {
    const Entity entity = workspace.selection().primary();
    if (!entity) return {};
    const Provenance provenance = workspace.edits().provenance_of(entity);
    return provenance.instance ? provenance.instance : provenance.prefab.empty() ? Entity{} : entity;
}

std::string selected_prefab_file(Workspace& workspace) {
    const Entity instance = selected_instance(workspace);
    return instance ? std::string{prefab_file(workspace.app(), workspace.edits().provenance_of(instance).prefab)} : "";
}

void add_history_commands(Context& context) {
    Workspace& workspace = context.workspace;
    const auto show = [&workspace](const std::vector<Entity>& changed) {
        if (!changed.empty()) workspace.selection().set(changed);
    };
    context.commands.add({.label = "Undo",
                          .icon = icon::undo,
                          .shortcuts = {"Ctrl+Z"},
                          .reach = KeyFocus::OtherPanel,
                          .run = [&workspace, show] { show(workspace.edits().undo()); },
                          .is_enabled = [&] { return workspace.edits().undo_label().has_value(); },
                          .caption = [&] { return "Undo " + workspace.edits().undo_label().value_or(""); }});
    context.commands.add({.label = "Redo",
                          .icon = icon::redo,
                          .shortcuts = {"Ctrl+Shift+Z", "Ctrl+Y"},
                          .reach = KeyFocus::OtherPanel,
                          .run = [&workspace, show] { show(workspace.edits().redo()); },
                          .is_enabled = [&] { return workspace.edits().redo_label().has_value(); },
                          .caption = [&] { return "Redo " + workspace.edits().redo_label().value_or(""); }});
}

} // namespace

void add_scene_commands(Context& context) {
    Workspace& workspace = context.workspace;
    const auto on_selection = [&](const char* label, const char* glyph, std::string_view shortcut, auto run) {
        context.commands.add({.label = label, .icon = glyph, .shortcuts = {shortcut}, .run = run, .is_enabled = [&] {
                                  return !workspace.selection().empty();
                              }});
    };
    const auto copy = [&] { context.window.set_clipboard(workspace.edits().copy(selected_tops(workspace))); };
    const auto remove = [&] { context.succeeded(workspace.edits().remove(selected_tops(workspace))); };
    add_history_commands(context);
    on_selection("Copy", icon::copy, "Ctrl+C", copy);
    on_selection("Delete", icon::trash, "Delete", remove);
    on_selection("Cut", icon::scissors, "Ctrl+X", [copy, remove] {
        copy();
        remove();
    });
    on_selection("Duplicate", icon::copy_plus, "Ctrl+D",
                 [&] { select_result(context, workspace.edits().duplicate(selected_tops(workspace))); });
    on_selection("Select None", nullptr, "Ctrl+Shift+A", [&] { workspace.selection().clear(); });
    context.commands.add({.label = "Paste", .icon = icon::clipboard_paste, .shortcuts = {"Ctrl+V"}, .run = [&] {
                              const Entity beside = workspace.selection().primary();
                              const Place place{workspace.app().scene().parent_of(beside)};
                              select_result(context, workspace.edits().paste(context.window.clipboard(), place));
                          }});
    context.commands.add({.label = "Open Prefab",
                          .icon = icon::external_link,
                          .run = [&] { context.open_file(selected_prefab_file(workspace), 0); },
                          .is_enabled = [&] { return !selected_prefab_file(workspace).empty(); }});
    context.commands.add({.label = "Unpack Prefab",
                          .icon = icon::package_open,
                          .run = [&] { context.succeeded(workspace.edits().unpack(selected_instance(workspace))); },
                          .is_enabled = [&] { return !selected_prefab_file(workspace).empty(); }});
}

void add_play_commands(Context& context, const std::function<bool()>& prepare) {
    Workspace& workspace = context.workspace;
    const auto is = [&workspace](PlayState state) { return workspace.play_state() == state; };
    const auto has_started = [is] { return !is(PlayState::Stopped); };
    const auto go = [&context, has_started, prepare](Outcome<> (Workspace::*way)()) {
        if (has_started() || prepare()) context.succeeded((context.workspace.*way)());
    };
    const auto play = [go] { go(&Workspace::play); };
    const auto add = [&](std::string label, const char* glyph, std::vector<std::string_view> shortcuts,
                         std::function<void()> run, std::function<bool()> is_enabled) {
        context.commands.add(
            {std::move(label), glyph, std::move(shortcuts), KeyFocus::Game, std::move(run), std::move(is_enabled)});
    };
    add("Play", icon::play, {"F5"}, play, [is] { return !is(PlayState::Playing); });
    add(
        "Pause", icon::pause, {"F6"}, [&workspace, is, play] { is(PlayState::Paused) ? play() : workspace.pause(); },
        has_started);
    add("Step", icon::step_forward, {"F7"}, [go] { go(&Workspace::step); }, {});
    add("Stop", icon::square, {"F8", "Shift+F5"}, [&] { workspace.stop(); }, has_started);
    add("Play or Stop", nullptr, {"Ctrl+P"},
        [&workspace, has_started, play] { has_started() ? workspace.stop() : play(); }, {});
}

void add_view_commands(Context& context) {
    Preferences& preferences = context.preferences;
    const auto add = [&](std::string label, const char* glyph, std::vector<std::string_view> shortcuts, auto run) {
        context.commands.add({std::move(label), glyph, std::move(shortcuts), KeyFocus::TextField, run});
    };
    const auto zoom_by = [&preferences](float step) {
        const float tenths = std::round((preferences.zoom + step) * 10);
        preferences.zoom = std::clamp(tenths / 10, Preferences::least_zoom, Preferences::most_zoom);
    };
    add("Larger Text", icon::zoom_in, {"Ctrl+=", "Ctrl+Shift+=", "Ctrl+KeypadAdd"}, [zoom_by] { zoom_by(0.1F); });
    add("Smaller Text", icon::zoom_out, {"Ctrl+-", "Ctrl+KeypadSubtract"}, [zoom_by] { zoom_by(-0.1F); });
    add("Usual Text", nullptr, {"Ctrl+0"}, [&] { preferences.zoom = 1; });
    add("Reset Layout", icon::layout_panel_left, {}, [&] { preferences.layout = {}; });
}

} // namespace troupe::editor
