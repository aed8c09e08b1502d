#pragma once

#include "troupe/editor/model/document/document_edits.hpp"
#include "troupe/editor/model/files/disk.hpp"
#include "troupe/editor/model/files/recovery.hpp"
#include "troupe/editor/model/files/relocation.hpp"
#include "troupe/editor/model/workspace.hpp"

#include <optional>
#include <string>

namespace troupe::editor::model {

/// The document, and how it stands to its file and to its recovery copy. No version of it is lost unless the user says.
class OpenFile {
public:
    /// `recovery_folder` is the project's own. It needs an `open`.
    OpenFile(App& app, Disk disk, std::optional<std::filesystem::path> recovery_folder);
    ~OpenFile();
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;

    [[nodiscard]] DocumentEdits& edits() { return edits_; }
    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const Diagnostic* load_error() const;
    [[nodiscard]] bool is_modified() const { return !saved_state_ || edits_.state() != saved_state_; }
    [[nodiscard]] std::uint64_t times_opened() const { return times_opened_; }

    /// The empty path makes a new scene. A file that does not load gives a `load_error`.
    void open(std::string path);
    Outcome<> save();
    /// `path` is normal, and names nothing yet.
    Outcome<> save_as(const std::string& path);

    /// Compares the file with what it was. Only if `may_reload`, and nothing is unsaved, is a change taken unasked.
    void follow_disk(bool may_reload);
    void follow_move(const Relocation& relocation);
    /// The editor has itself rewritten a file, which may be this one.
    void follow_mending(const std::string& path, const std::string& before, const std::string& after);
    /// Once a frame.
    void keep_recovery_copy(double dt);
    /// Brings it up to date, and lets go of it as a crash would.
    void abandon_recovery_copy();

    [[nodiscard]] Question question() const;
    void take_other_version();
    void keep_this_version();

private:
    [[nodiscard]] Outcome<std::string> read_disk();
    /// Shows the version on disk, or why it cannot be shown.
    void take_from_disk(Outcome<std::string> content);
    Outcome<> write(const std::string& path);
    /// Says where it is. False if it could not be written.
    bool put_aside(std::string_view text, std::string_view what);
    void look_for_recovery();
    void drop_recovery_copy();
    void warn(const std::string& message) const;

    App& app_;
    Disk disk_;
    DocumentEdits edits_;
    std::string path_;
    std::uint64_t times_opened_ = 0;

    /// The file as the user last saw it; nothing if there was none.
    std::optional<std::string> on_disk_;
    /// The point in the history that equals it, if one does.
    std::optional<std::uint64_t> saved_state_;
    /// The file as it is now, while the user has not settled that.
    std::optional<Outcome<std::string>> changed_on_disk_;

    std::optional<std::filesystem::path> recovery_folder_;
    std::unique_ptr<RecoveryCopy> own_copy_;
    /// Another editor's, while the user has not settled that.
    std::unique_ptr<RecoveryCopy> found_copy_;
    std::uint64_t copied_revision_ = 0;
    double until_next_copy_ = 0;
    bool has_warned_of_recovery_ = false;
};

} // namespace troupe::editor::model
