#include "troupe/editor/model/open_file.hpp"

#include "troupe/assets/read_asset.hpp"
#include "troupe/base/log.hpp"
#include "troupe/editor/model/edits/refusal.hpp"
#include "troupe/editor/model/files/first_contents.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>
#include <format>

namespace troupe::editor::model {
namespace {

/// What messages call a scene that has no file.
constexpr std::string_view unsaved_scene_name = "untitled.ron";
/// Recovery copies are this many seconds apart, and one more for each so many bytes.
constexpr double least_seconds_between_copies = 0.5;
constexpr double copied_bytes_per_second = 4e6;

} // namespace

OpenFile::OpenFile(App& app, Disk disk, std::optional<std::filesystem::path> recovery_folder)
    : app_(app), disk_(std::move(disk)), edits_(app), recovery_folder_(std::move(recovery_folder)) {}

OpenFile::~OpenFile() {
    drop_recovery_copy();
}

const Diagnostic* OpenFile::load_error() const {
    return edits_.lock_reason() ? &*edits_.lock_reason() : nullptr;
}

void OpenFile::warn(const std::string& message) const {
    app_.log().write({.level = LogLevel::Warn, .channel = "editor", .message = message});
}

Outcome<std::string> OpenFile::read_disk() {
    const std::uint64_t most_bytes = std::min<std::uint64_t>(app_.limits().scene_bytes, UINT32_MAX);
    return read_asset(disk_.database(), path_, {most_bytes, "scene_bytes"});
}

void OpenFile::open(std::string path) {
    drop_recovery_copy();
    path_ = std::move(path);
    ++times_opened_;
    edits_.reset(path_.empty() ? std::string{unsaved_scene_name} : path_);
    take_from_disk(path_.empty() ? first_content(unsaved_scene_name) : read_disk());
    if (path_.empty()) on_disk_.reset();
    look_for_recovery();
}

void OpenFile::take_from_disk(Outcome<std::string> content) {
    const std::optional<Diagnostic> earlier = edits_.lock_reason();
    edits_.lock(std::nullopt);
    const Outcome<> loaded = content.and_then([&](const std::string& text) { return edits_.load(text, "Reload"); });
    if (!loaded) {
        edits_.lock(loaded.error());
        if (loaded.error() != earlier) app_.log().report(loaded.error());
    }
    on_disk_ = content ? std::optional{std::move(*content)} : std::nullopt;
    changed_on_disk_.reset();
    saved_state_ = edits_.state();
}

void OpenFile::follow_disk(bool may_reload) {
    if (path_.empty()) return;
    Outcome<std::string> now = read_disk();
    if (load_error() != nullptr) return take_from_disk(std::move(now));
    if (now && *now == on_disk_) {
        changed_on_disk_.reset();
        // A move has mended the document, and could not write the file.
        if (!is_modified() && edits_.text() != *now) saved_state_.reset();
    } else if (!now && now.error().code == "FileNotFound") {
        if (on_disk_) warn(std::format("`{}` is gone from the disk; saving writes it again", path_));
        // A change that the user has not seen may now exist only here.
        if (changed_on_disk_ && changed_on_disk_->has_value())
            put_aside(**changed_on_disk_, "the last version on disk");
        changed_on_disk_.reset();
        on_disk_.reset();
        saved_state_.reset();
    } else if ((now && *now == edits_.text()) || (may_reload && !is_modified())) {
        take_from_disk(std::move(now));
    } else {
        changed_on_disk_ = std::move(now);
    }
}

void OpenFile::follow_move(const Relocation& relocation) {
    edits_.mend_everywhere(relocation.word(), [&](RonText& text) { relocation.mend(text); });
    if (std::optional<std::string> moved = relocation.new_path(path_)) {
        path_ = edits_.document().name = std::move(*moved);
        drop_recovery_copy();
    }
}

void OpenFile::follow_mending(const std::string& path, const std::string& before, const std::string& after) {
    if (path != path_ || before != on_disk_ || load_error() != nullptr) return;
    if (!is_modified()) return take_from_disk(after);
    on_disk_ = after;
    // A prefab that was named after its file has been given that name.
    RonText mended{after, {}};
    const ron::Value* name = edits_.document().is_prefab() ? mended.root().find("name") : nullptr;
    const Entity root = name != nullptr ? edits_.children_of({}).front() : Entity{};
    if (root && !edits_.is_written(root, *app_.types().find<Node>(), "name"))
        std::ignore = edits_.rename(root, name->text());
}

Outcome<> OpenFile::save() {
    if (const Diagnostic* error = load_error()) return std::unexpected{*error};
    follow_disk(false);
    if (changed_on_disk_) {
        return refusal(std::format("`{}` has changed on disk", path_), "choose which version to keep, and save again");
    }
    return write(path_);
}

Outcome<> OpenFile::save_as(const std::string& path) {
    if (const Diagnostic* error = load_error()) return std::unexpected{*error};
    if (kind_of(path) != kind_of(edits_.document().name)) {
        return refusal(edits_.document().is_prefab() ? "a prefab is saved as a `.ron` file in `prefabs/`"
                                                     : "a scene is saved as a `.ron` file outside `prefabs/`");
    }
    return write(path).transform([&] {
        path_ = edits_.document().name = path;
        changed_on_disk_.reset();
        if (edits_.document().is_prefab()) edits_.follow_prefabs();
    });
}

Outcome<> OpenFile::write(const std::string& path) {
    edits_.close_step();
    std::string text = edits_.text();
    if (text.size() > app_.limits().scene_bytes) {
        return refusal(std::format("the file would be larger than the limit of {} bytes", app_.limits().scene_bytes),
                       "the setting is `limits.scene_bytes`");
    }
    if (path != path_ || text != on_disk_) {
        if (Outcome<> written = disk_.write(path, text); !written) return written;
    }
    on_disk_ = std::move(text);
    saved_state_ = edits_.state();
    drop_recovery_copy();
    return {};
}

Question OpenFile::question() const {
    if (found_copy_) return Question::Recovery;
    return changed_on_disk_ ? Question::ChangedOnDisk : Question::None;
}

bool OpenFile::put_aside(std::string_view text, std::string_view what) {
    const Outcome<std::string> place = disk_.write_to_trash(edits_.document().name, text);
    place ? warn(std::format("{} is kept as `{}`", what, *place)) : app_.log().report(place.error());
    return place.has_value();
}

void OpenFile::take_other_version() {
    if (found_copy_) {
        // Unsaved work may take the place of a file that does not load, which stays on disk until the next save.
        const std::optional<Diagnostic> broken = edits_.lock_reason();
        edits_.lock(std::nullopt);
        const Outcome<> loaded =
            found_copy_->read().and_then([&](std::string text) { return edits_.load(std::move(text), "Recover"); });
        if (!loaded) {
            edits_.lock(broken);
            app_.log().report(loaded.error());
            return keep_this_version();
        }
        if (broken) saved_state_.reset();
        // It may have changed since the crash, and the next save writes over it.
        if (on_disk_) put_aside(*on_disk_, "the version on disk");
        drop_recovery_copy();
        own_copy_ = std::move(found_copy_);
    } else if (changed_on_disk_) {
        const bool was_modified = is_modified();
        take_from_disk(read_disk());
        // It cannot be undone for as long as the file does not load.
        if (load_error() != nullptr && was_modified) put_aside(edits_.text(), "the editor's version");
    }
}

void OpenFile::keep_this_version() {
    if (found_copy_) {
        const Outcome<std::string> text = found_copy_->read();
        if (text && put_aside(*text, "the recovered version")) found_copy_->discard();
        found_copy_.reset();
    } else if (changed_on_disk_) {
        // What cannot be read cannot be copied either.
        if (changed_on_disk_->has_value() ? !put_aside(**changed_on_disk_, "the version on disk")
                                          : !disk_.move_to_trash(path_))
            return;
        on_disk_ = *changed_on_disk_ ? std::optional{std::move(**changed_on_disk_)} : std::nullopt;
        changed_on_disk_.reset();
        saved_state_.reset();
    }
}

void OpenFile::look_for_recovery() {
    found_copy_.reset();
    if (!recovery_folder_) return;
    for (std::unique_ptr<RecoveryCopy>& copy : RecoveryCopy::abandoned_in(*recovery_folder_)) {
        if (copy->scene() != path_) continue;
        if (on_disk_ && copy->read() == *on_disk_) {
            copy->discard();
        } else if (!found_copy_) {
            found_copy_ = std::move(copy);
        }
    }
}

void OpenFile::keep_recovery_copy(double dt) {
    until_next_copy_ -= dt;
    if (!recovery_folder_ || (own_copy_ && own_copy_->is_writing())) return;
    if (!is_modified()) return drop_recovery_copy();
    Outcome<> outcome = own_copy_ ? own_copy_->finish_writing() : Outcome<>{};

    // The text of a drag is not written before it ends.
    const bool is_due = until_next_copy_ <= 0 && edits_.revision() != copied_revision_ && !edits_.is_dragging();
    if (is_due) {
        std::string text = edits_.text();
        copied_revision_ = edits_.revision();
        until_next_copy_ = least_seconds_between_copies + (static_cast<double>(text.size()) / copied_bytes_per_second);
        if (!own_copy_) {
            outcome = RecoveryCopy::create(*recovery_folder_, path_).transform([&](auto copy) {
                own_copy_ = std::move(copy);
            });
        }
        if (own_copy_) own_copy_->start_writing(std::move(text));
    }
    if (!outcome && !std::exchange(has_warned_of_recovery_, true)) warn(outcome.error().message);
}

void OpenFile::abandon_recovery_copy() {
    edits_.end_all_steps();
    if (own_copy_) std::ignore = own_copy_->finish_writing();
    keep_recovery_copy(until_next_copy_);
    own_copy_.reset();
}

void OpenFile::drop_recovery_copy() {
    if (own_copy_) own_copy_->discard();
    own_copy_.reset();
    copied_revision_ = 0;
    until_next_copy_ = 0;
}

} // namespace troupe::editor::model
