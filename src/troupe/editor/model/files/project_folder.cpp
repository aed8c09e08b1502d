#include "troupe/editor/model/files/project_folder.hpp"

#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/base/log.hpp"
#include "troupe/editor/model/edits/refusal.hpp"
#include "troupe/editor/model/files/first_contents.hpp"
#include "troupe/editor/model/text/values.hpp"

#include <algorithm>
#include <format>
#include <ranges>

namespace troupe::editor::model {
namespace {

/// A folder with no `project.ron` may be anything, such as a home folder.
constexpr std::size_t most_entries_of_a_project = 200'000;
constexpr std::size_t most_entries_of_a_folder = 10'000;

/// Unless the root gives that field itself.
void give_field(RonText& text, std::string_view key, std::string_view value) {
    const ron::Value& root = text.root();
    const ron::Value* given = root.find(key);
    if (given == nullptr && root.is_struct()) {
        const std::optional<std::size_t> version = index_of_key(root, "version");
        text.insert(root, version ? *version + 1 : 0, key, ron::Value::string(value));
    } else if (given != nullptr && unwrapped(*given).text().empty()) {
        text.replace(*given, ron::Value::string(value));
    }
}

/// Last first, so that an edit leaves the places of the rest as they are.
void rename_prefab_in(RonText& text, const ron::Value& entity, std::string_view from, std::string_view to) {
    for (const auto& [key, given] : entity.entries() | std::views::reverse) {
        const ron::Value& value = unwrapped(given);
        if (key.text() == "prefab" && value.text() == from) text.replace(value, ron::Value::string(to));
        if (key.text() != "entities" && key.text() != "children") continue;
        for (const ron::Value& child : value.items() | std::views::reverse) rename_prefab_in(text, child, from, to);
    }
}

} // namespace

ProjectFolder::ProjectFolder(Disk disk, const Log& log, Listener& listener)
    : disk_(std::move(disk)), log_(log), listener_(listener),
      listing_(disk_.root(), has_project_file(disk_.root()) ? most_entries_of_a_project : most_entries_of_a_folder) {
    if (!listing_.is_cut_short()) return;
    const std::string message = std::format("`{}` has too many files to list them all", disk_.root().string());
    log.write({.level = LogLevel::Warn, .channel = "editor", .message = message});
}

Outcome<UntypedAssetRef> ProjectFolder::reference_to(std::string_view path) {
    const Outcome<std::string> normal = disk_.check_path(path);
    if (!normal) return std::unexpected{normal.error()};
    std::optional<AssetRecord> record = disk_.database().find(*normal);
    if (!record) return std::unexpected{file_not_found(disk_.database(), *normal)};

    // A `.meta` with no uid in it is another program's, or damaged; the path then serves alone.
    const std::string meta = meta_file_of(disk_.root(), *normal);
    if (!disk_.has(meta)) {
        record->uid = random_token();
        const Outcome<> written = disk_.write(meta, std::format("(uid: \"{}\")\n", record->uid));
        if (!written) return std::unexpected{written.error()};
        listing_.refresh();
        disk_.database().refresh();
    }
    return UntypedAssetRef{*normal, record->uid};
}

std::string ProjectFolder::locate(const UntypedAssetRef& reference) {
    // The database would search all of a folder that is too large to list.
    if (!listing_.is_cut_short()) return current_path(disk_.database(), reference);
    const std::vector<AssetRecord>& records = listing_.assets();
    const auto found = std::ranges::find(records, reference.uid(), &AssetRecord::uid);
    return reference.uid().empty() || found == records.end() ? std::string{reference.path()} : found->path;
}

Outcome<> ProjectFolder::create_folder(std::string_view path) {
    return disk_.check_new_path(path).and_then([&](const std::string& folder) -> Outcome<> {
        std::error_code error;
        std::filesystem::create_directories(disk_.root() / folder, error);
        if (error) return file_failure("make", folder, error.message());
        listing_.refresh();
        return {};
    });
}

Outcome<> ProjectFolder::create_file(std::string_view path) {
    return disk_.check_new_path(path)
        .and_then([&](const std::string& file) { return disk_.write(file, first_content(file)); })
        .transform([&] { finish_change(); });
}

Outcome<std::string> ProjectFolder::check_existing(std::string_view path) const {
    Outcome<std::string> normal = disk_.check_path(path);
    if (!normal) return normal;
    if (!disk_.has(*normal)) return refusal(std::format("there is no `{}`", *normal));
    if (is_project_file(*normal)) return refusal("`project.ron` marks the project's folder, and stays in it");
    return normal;
}

Outcome<> ProjectFolder::check_move(const Relocation& relocation) const {
    if (is_under(relocation.to, relocation.from)) {
        return refusal(std::format("`{}` cannot be put inside itself", relocation.from));
    }
    for (const AssetRecord& record : listing_.assets()) {
        const std::optional<std::string> path = relocation.new_path(record.path);
        if (!path || kind_of(*path) == record.kind) continue;
        if (record.kind == AssetKind::Prefab) {
            return refusal(std::format("`{}` would no longer be a prefab", *path),
                           "prefabs are the `.ron` files in `prefabs/`");
        }
        if (record.kind == AssetKind::Scene) {
            return refusal(std::format("`{}` would no longer be a scene", *path),
                           "scenes are the `.ron` files outside `prefabs/`");
        }
    }
    return {};
}

Outcome<> ProjectFolder::move(std::string_view from, std::string_view to) {
    const Outcome<std::string> source = check_existing(from);
    if (!source) return std::unexpected{source.error()};
    if (disk_.check_path(to) == source) return {};
    const Outcome<std::string> target = disk_.check_new_path(to);
    if (!target) return std::unexpected{target.error()};
    if (disk_.has(meta_file_of(disk_.root(), *source)) && disk_.has(meta_file_of(disk_.root(), *target))) {
        return refusal(std::format("`{}.meta` exists already", *target));
    }

    std::error_code unknown;
    const Relocation relocation{*source, *target, std::filesystem::is_directory(disk_.root() / *source, unknown)};
    listing_.refresh();
    if (Outcome<> moved = check_move(relocation).and_then([&] { return disk_.move(*source, *target); }); !moved) {
        return moved;
    }
    listing_.refresh();
    listener_.on_moved(relocation);
    mend_references(relocation);
    finish_change();
    return {};
}

void ProjectFolder::mend_references(const Relocation& relocation) {
    const auto mend = [&](RonText& text) { relocation.mend(text); };
    for (const AssetRecord& record : listing_.assets()) {
        if (record.kind == AssetKind::Scene || record.kind == AssetKind::Prefab || is_project_file(record.path)) {
            mend_file(record.path, relocation.word(), mend);
        }
    }
    // These two references are made by leaving a field out.
    if (const auto scene = relocation.new_path(Project{}.main_scene);
        scene && disk_.has(*scene) && has_project_file(disk_.root())) {
        mend_file(project_file_in(disk_.root()), {}, [&](RonText& text) { give_field(text, "main_scene", *scene); });
    }
    const std::string name = stem_of(relocation.from);
    if (!relocation.is_folder && kind_of(relocation.from) == AssetKind::Prefab && name != stem_of(relocation.to)) {
        mend_file(relocation.to, {}, [&](RonText& text) { give_field(text, "name", name); });
    }
}

void ProjectFolder::rename_instances(const std::string& from, const std::string& to) {
    for (const AssetRecord& record : listing_.assets()) {
        if (record.kind != AssetKind::Scene && record.kind != AssetKind::Prefab) continue;
        // A quote is written with an escape.
        mend_file(record.path, std::string_view{from}.substr(0, from.find_first_of("\"\\")),
                  [&](RonText& text) { rename_prefab_in(text, text.root(), from, to); });
    }
    finish_change();
}

void ProjectFolder::mend_file(const std::string& path, std::string_view word, FunctionRef<void(RonText&)> edit) {
    const Outcome<std::string> before = read_asset(disk_.database(), path, {});
    if (!before) return log_.report(before.error());
    if (!before->contains(word)) return;
    RonText text{*before, {.style = TextStyle::of(*before), .file = path}};
    if (const Diagnostic* error = text.error()) {
        Diagnostic unmended = *error;
        unmended.notes.emplace_back("so its references to what has moved are not mended");
        return log_.report(unmended);
    }
    edit(text);
    if (text.edit_count() == 0) return;
    if (const Outcome<> written = disk_.write(path, text.text()); !written) return log_.report(written.error());
    listener_.on_mended(path, *before, text.text());
}

Outcome<> ProjectFolder::remove(std::string_view path) {
    return check_existing(path)
        .and_then([&](const std::string& file) { return disk_.move_to_trash(file); })
        .transform([&](const std::string& /*place*/) { finish_change(); });
}

void ProjectFolder::finish_change() {
    listing_.refresh();
    listener_.on_files_changed();
}

} // namespace troupe::editor::model
