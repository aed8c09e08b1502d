#pragma once

#include "troupe/editor/nodes/document/open_graph.hpp"
#include "troupe/watch/file_watcher.hpp"

#include <span>
#include <vector>

namespace troupe::editor {
class ProjectFiles;
} // namespace troupe::editor

namespace troupe::editor::nodes {

[[nodiscard]] bool is_graph_path(std::string_view path);

/// The graphs of a project that are open, kept in step with the disk.
class OpenGraphs {
public:
    /// `recovery_folder` is the project's; no copies are kept without one.
    OpenGraphs(const std::filesystem::path& root, ProjectFiles& files,
               std::optional<std::filesystem::path> recovery_folder);

    /// In the order in which they were opened.
    [[nodiscard]] std::span<const std::unique_ptr<OpenGraph>> all() const { return all_; }
    [[nodiscard]] OpenGraph* find(std::string_view path) const;
    /// The one that is open already, if there is one.
    OpenGraph& open(const std::string& path);
    /// Drops its unsaved edits.
    void close(const OpenGraph& graph);

    /// Once a frame. True if a file has changed, moved or gone.
    bool follow_disk();
    /// Once a frame.
    Outcome<> keep_copies();
    Outcome<> leave_copies();

    /// What editors that ended unexpectedly had not saved.
    [[nodiscard]] std::vector<std::unique_ptr<model::RecoveryCopy>> abandoned_copies() const;
    /// Opens its graph with those edits, and discards the copy. The file's version is put in the trash too.
    Outcome<OpenGraph*> recover(model::RecoveryCopy& copy);
    /// Moves the copy to the trash.
    Outcome<> put_aside(model::RecoveryCopy& copy);

private:
    /// A graph has moved if its file has gone and one with the same bytes has come, whoever did that.
    void follow_moves();

    model::Disk disk_;
    ProjectFiles& files_;
    std::optional<std::filesystem::path> recovery_folder_;
    FileWatcher watcher_;
    std::vector<std::unique_ptr<OpenGraph>> all_;
    /// The project's graphs, as of that revision of `files_`.
    std::set<std::string> listed_;
    std::optional<std::uint64_t> listed_at_;
};

} // namespace troupe::editor::nodes
