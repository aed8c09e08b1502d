#include "troupe/editor/assets/file_dialogs.hpp"

#include "troupe/assets/project_tree.hpp"
#include "troupe/editor/ui/dialogs.hpp"
#include "troupe/editor/ui/wording.hpp"

#include <format>
#include <utility>

namespace troupe::editor {

void ask_to_create(Context& context, std::string_view what, const std::string& path, FileArrived arrived) {
    auto create = [&files = context.workspace.files(), extension = extension_of(path),
                   arrived = std::move(arrived)](std::string typed) {
        if (!extension.empty() && extension_of(typed).empty()) typed += '.' + extension;
        return (extension.empty() ? files.create_folder(typed) : files.create_file(typed)).transform([&] {
            arrived(typed);
        });
    };
    context.dialogs.ask({.title = std::format("New {}", what),
                         .text = path,
                         .answers = {{"Create", std::move(create), ui::Tone::Primary}}});
}

void ask_to_rename(Context& context, const std::string& path, FileArrived arrived) {
    auto move = [&files = context.workspace.files(), path, arrived = std::move(arrived)](const std::string& typed) {
        return (typed == path ? Outcome<>{} : files.move(path, typed)).transform([&] { arrived(typed); });
    };
    context.dialogs.ask({.title = std::format("Rename {}", file_name_in(path)),
                         .body = "Scenes and prefabs will still find it. A path inside a script is not changed.",
                         .text = path,
                         .answers = {{"Rename", std::move(move), ui::Tone::Primary}}});
}

void ask_to_delete(Context& context, const std::string& path) {
    auto remove = [&files = context.workspace.files(), path](const std::string&) { return files.remove(path); };
    context.dialogs.ask({.title = std::format("Delete {}?", path),
                         .body = "It is moved to .troupe/trash in the project.",
                         .answers = {{"Delete", std::move(remove), ui::Tone::Primary}}});
}

} // namespace troupe::editor
