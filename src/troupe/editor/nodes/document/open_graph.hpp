#pragma once

#include "troupe/editor/model/files/disk.hpp"
#include "troupe/editor/model/files/recovery.hpp"
#include "troupe/editor/nodes/document/graph_document.hpp"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace troupe::editor::nodes {

/// A document and its `.graph` file.
class OpenGraph {
public:
    /// Reads the file. `disk` must outlive it.
    OpenGraph(model::Disk& disk, std::string path);
    /// Drops the recovery copy, unless it was left.
    ~OpenGraph();
    OpenGraph(const OpenGraph&) = delete;
    OpenGraph& operator=(const OpenGraph&) = delete;

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] GraphDocument& document() { return document_; }
    [[nodiscard]] bool is_modified() const { return document_.graph() != base_.graph; }
    /// What `save` would leave in the file.
    [[nodiscard]] std::string text() const;
    /// What the file held when it was last read or written.
    [[nodiscard]] const std::string& text_on_disk() const { return base_.text; }

    [[nodiscard]] bool is_missing() const { return is_missing_; }
    /// Why the file cannot be read as it is now. Until it can, it is not written.
    [[nodiscard]] const std::optional<Diagnostic>& error() const { return error_; }
    /// The file changed while there were unsaved edits, and the user has yet to choose.
    [[nodiscard]] bool has_conflict() const { return theirs_.has_value(); }

    /// Reads the file again. With no unsaved edits, a change is taken as a step that can be undone.
    void follow_disk();
    void follow_move(std::string path);
    /// Fails rather than write over what the user has not seen.
    Outcome<> save();
    void take_version_on_disk();
    /// The file's version, be it unreadable, is put aside in the trash.
    Outcome<> keep_this_version();

    /// Takes unsaved text from before a crash, as a step that can be undone.
    Outcome<> recover(std::string text);
    /// Keeps a copy of unsaved edits in that folder, a little behind them. Call it often.
    Outcome<> keep_copy(const std::filesystem::path& folder);
    /// Brings the copy up to date, and leaves it for the next editor to find.
    Outcome<> leave_copy(const std::filesystem::path& folder);

private:
    struct Version {
        std::string text;
        /// With a place for every node.
        NodeGraph graph;
        /// Those that have none in the text.
        std::set<std::string> unplaced;
    };

    [[nodiscard]] Outcome<Version> parse(std::string text) const;
    void replace_graph(std::string label, const NodeGraph& graph);
    void drop_copy();

    model::Disk& disk_;
    std::string path_;
    GraphDocument document_;
    /// What the edits start from.
    Version base_;
    std::optional<Version> theirs_;
    std::optional<Diagnostic> error_;
    bool is_missing_ = false;

    std::unique_ptr<model::RecoveryCopy> copy_;
    /// The document's revision that `keep_copy` has dealt with, if nothing else has changed since.
    std::optional<std::uint64_t> copied_;
};

} // namespace troupe::editor::nodes
