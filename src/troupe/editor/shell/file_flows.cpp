#include "troupe/editor/shell/file_flows.hpp"

#include "troupe/assets/project_tree.hpp"
#include "troupe/editor/shell/panels.hpp"
#include "troupe/editor/ui/commands.hpp"
#include "troupe/editor/ui/notices.hpp"
#include "troupe/editor/ui/questions.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <format>
#include <utility>

namespace troupe::editor {
namespace {

/// An answer that cannot fail, and takes effect when the frame ends.
Dialog::Act deferred_act(Context& context, std::function<void()> work) {
    return [&context, work = std::move(work)](const std::string&) -> Outcome<> {
        context.commands.defer(work);
        return {};
    };
}

void ask_to_save(Context& context, std::string_view what, std::string_view doing, FileFlows::Next discard,
                 FileFlows::Next save) {
    context.dialogs.ask(
        save_question(what, doing, deferred_act(context, std::move(discard)), deferred_act(context, std::move(save))));
}

} // namespace

void FileFlows::after_saving(std::string_view doing, const Next& next) {
    if (!context_.workspace.is_modified()) return next();
    const std::string& path = context_.workspace.scene_path();
    ask_to_save(context_, path.empty() ? "this scene" : path, doing, next, [this, next] { save(next); });
}

void FileFlows::save(const Next& next) {
    Workspace& workspace = context_.workspace;
    if (workspace.scene_path().empty()) return save_as(next);
    if (!context_.succeeded(workspace.save())) return;
    const bool is_stopped = workspace.play_state() == PlayState::Stopped;
    context_.notices.show(Notices::Kind::Done,
                          std::format("Saved {}{}", workspace.scene_path(), is_stopped ? "" : ", as it was at Play"));
    if (next) next();
}

void FileFlows::save_as(Next next) {
    Workspace& workspace = context_.workspace;
    const auto write = [this, &workspace, next = std::move(next)](std::string path) {
        if (extension_of(path).empty()) path += ".ron";
        return workspace.save_as(path).transform([&] {
            context_.notices.show(Notices::Kind::Done, "Saved " + workspace.scene_path());
            if (next) context_.commands.defer(next);
        });
    };
    std::string suggested = workspace.scene_path();
    if (suggested.empty()) {
        const std::string& main = workspace.project().main_scene;
        std::error_code unknown;
        suggested = exists(workspace.root() / main, unknown) ? "scenes/untitled.ron" : main;
    }
    context_.dialogs.ask({.title = "Save as",
                          .body = "A path in the project.",
                          .text = std::move(suggested),
                          .answers = {{"Save", write, ui::Tone::Primary}}});
}

bool FileFlows::save_panels() {
    const std::vector<std::string> files = panels_.unsaved_files();
    if (!context_.succeeded(panels_.save_all())) return false;
    for (const std::string& file : files) context_.notices.show(Notices::Kind::Done, "Saved " + file);
    return true;
}

void FileFlows::save_everything() {
    const bool has_only_scene = panels_.unsaved_files().empty();
    if (save_panels() && (has_only_scene || context_.workspace.is_modified())) save();
}

void FileFlows::quit(Next next) {
    const std::string tab = panels_.busy_program();
    if (tab.empty()) return save_and_quit(std::move(next));
    const auto go_on = [this, next = std::move(next)] { save_and_quit(next); };
    context_.dialogs.ask({.title = std::format("Quit while {} is open in the Terminal?", tab),
                          .body = "Its program will be ended, with whatever it has not saved.",
                          .answers = {{"Quit", deferred_act(context_, go_on), ui::Tone::Danger}}});
}

void FileFlows::save_and_quit(Next next) {
    const Next then_scene = [this, next = std::move(next)] { after_saving("quitting", next); };
    std::string names;
    for (const std::string& file : panels_.unsaved_files()) names += (names.empty() ? "" : ", ") + file;
    if (names.empty()) return then_scene();
    ask_to_save(context_, names, "quitting", then_scene, [this, then_scene] {
        if (context_.succeeded(panels_.save_all())) then_scene();
    });
}

void FileFlows::open(std::string path) {
    if (path == context_.workspace.scene_path()) return;
    after_saving("opening another", [this, path = std::move(path)] {
        Workspace& workspace = context_.workspace;
        if (kind_of(workspace.scene_path()) != AssetKind::Prefab) last_scene_ = workspace.scene_path();
        context_.succeeded(workspace.open_scene(path));
    });
}

bool FileFlows::has_last_scene() const {
    return !last_scene_.empty() && kind_of(context_.workspace.scene_path()) == AssetKind::Prefab;
}

void FileFlows::save_as_prefab() {
    Workspace& workspace = context_.workspace;
    const auto write = [this, &workspace](const std::string& name) {
        const std::vector<Entity> entities = workspace.selection().topmost(workspace.app().scene());
        return workspace.save_as_prefab(entities, name).transform([&](Entity instance) {
            workspace.selection().set(instance);
            context_.notices.show(Notices::Kind::Done, std::format("Saved prefabs/{}.ron", name));
        });
    };
    context_.dialogs.ask({.title = "Save as prefab",
                          .body = "It goes in prefabs/, and the selection becomes an instance of it.",
                          .text = std::string{workspace.app().scene().name_of(workspace.selection().primary())},
                          .answers = {{"Save", write, ui::Tone::Primary}}});
}

void FileFlows::follow_question() {
    Workspace& workspace = context_.workspace;
    const Question question = workspace.question();
    if (std::exchange(asked_, question) == question || question == Question::None) return;
    const std::string name = workspace.scene_path().empty() ? "a new scene" : workspace.scene_path();
    const Dialog::Act keep = deferred_act(context_, [this] {
        asked_ = Question::None;
        context_.workspace.keep_this_version();
    });
    const Dialog::Act take = deferred_act(context_, [this] {
        asked_ = Question::None;
        context_.workspace.take_other_version();
    });
    Dialog dialog = question == Question::Recovery ? recovery_question(name, keep, take)
                                                   : changed_on_disk_question(name, keep, take);
    dialog.can_cancel = false;
    dialog.is_settled = [&workspace, question] { return workspace.question() != question; };
    context_.dialogs.ask(std::move(dialog));
}

} // namespace troupe::editor
