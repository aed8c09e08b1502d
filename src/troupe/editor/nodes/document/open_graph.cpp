#include "troupe/editor/nodes/document/open_graph.hpp"

#include "troupe/assets/read_asset.hpp"
#include "troupe/graph/graph_file.hpp"
#include "troupe/graph/layout.hpp"

#include <tuple>
#include <utility>

namespace troupe::editor::nodes {
namespace {

/// With the byte order mark and the line ends that `model` has.
std::string in_style_of(std::string_view model, std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    const bool has_returns = model.contains("\r\n");
    std::string styled{model.starts_with(mark) ? mark : ""};
    for (const char byte : text) {
        if (byte == '\n' && has_returns) styled += '\r';
        styled += byte;
    }
    return styled;
}

} // namespace

OpenGraph::OpenGraph(model::Disk& disk, std::string path) : disk_(disk), path_(std::move(path)) {
    follow_disk();
}

OpenGraph::~OpenGraph() {
    drop_copy();
}

Outcome<OpenGraph::Version> OpenGraph::parse(std::string text) const {
    std::expected<NodeGraph, Diagnostics> read = graph::read_graph({path_, text});
    if (!read) return std::unexpected{std::move(read.error().front())};
    Version version{std::move(text), std::move(*read)};
    for (const graph::Node& node : version.graph.nodes()) {
        if (!node.position) version.unplaced.insert(node.id);
    }
    lay_out_missing(version.graph);
    return version;
}

std::string OpenGraph::text() const {
    if (!is_modified() && !base_.text.empty()) return base_.text;
    // Nodes that had no position get none, for as long as they would be laid out where they are.
    const NodeGraph& shown = document_.graph();
    NodeGraph bare = shown;
    for (const std::string& id : base_.unplaced) std::ignore = bare.set_position(id, std::nullopt);
    NodeGraph reopened = bare;
    lay_out_missing(reopened);
    return in_style_of(base_.text, write_graph(reopened == shown ? bare : shown));
}

void OpenGraph::follow_disk() {
    error_.reset();
    theirs_.reset();
    is_missing_ = !disk_.has(path_);
    if (is_missing_) return;
    Outcome<std::string> read = read_asset(disk_.database(), path_, {});
    if (read && *read == base_.text && !read->empty()) return;
    Outcome<Version> version = std::move(read).and_then([this](std::string text) { return parse(std::move(text)); });
    if (!version) {
        error_ = std::move(version.error());
        return;
    }
    const bool is_clean = !is_modified() || version->graph == document_.graph();
    if (!is_clean && version->graph == base_.graph) {
        base_ = std::move(*version);
        return;
    }
    theirs_ = std::move(*version);
    if (is_clean) take_version_on_disk();
}

void OpenGraph::follow_move(std::string path) {
    path_ = std::move(path);
    drop_copy();
    follow_disk();
}

Outcome<> OpenGraph::save() {
    follow_disk();
    if (error_) return model::file_failure("save", path_, "the file on disk cannot be read, and would be lost");
    if (theirs_) return model::file_failure("save", path_, "it has changed on disk");
    if (!is_modified() && !is_missing_) return {};
    Outcome<Version> version = parse(text());
    if (!version) return std::unexpected{std::move(version.error())};
    return disk_.write(path_, version->text).transform([&] {
        base_ = std::move(*version);
        // The file leaves out literals that say nothing, which the document may still have.
        base_.graph = document_.graph();
        is_missing_ = false;
        drop_copy();
    });
}

void OpenGraph::take_version_on_disk() {
    if (!theirs_) return;
    if (base_.text.empty() && document_.revision() == 0) {
        document_.start_from(theirs_->graph);
    } else {
        replace_graph("Reload", theirs_->graph);
    }
    base_ = *std::exchange(theirs_, std::nullopt);
    drop_copy();
}

Outcome<> OpenGraph::keep_this_version() {
    if (error_) {
        // A copy, so that its `.meta` stays.
        const Outcome<std::string> unreadable = read_asset(disk_.database(), path_, {});
        return unreadable.and_then([&](const std::string& old) { return disk_.write_to_trash(path_, old); })
            .and_then([&](const std::string&) { return disk_.write(path_, text()); })
            .transform([&] { follow_disk(); });
    }
    if (!theirs_) return {};
    return disk_.write_to_trash(path_, theirs_->text).transform([&](const std::string&) {
        base_ = *std::exchange(theirs_, std::nullopt);
    });
}

Outcome<> OpenGraph::recover(std::string text) {
    return parse(std::move(text)).transform([&](const Version& version) { replace_graph("Recover", version.graph); });
}

void OpenGraph::replace_graph(std::string label, const NodeGraph& graph) {
    std::ignore = document_.edit(std::move(label), [&](NodeGraph& edited, GraphSelection&) -> NodeGraph::Edit {
        edited = graph;
        return {};
    });
}

Outcome<> OpenGraph::keep_copy(const std::filesystem::path& folder) {
    if (copy_) {
        if (copy_->is_writing()) return {};
        if (Outcome<> written = copy_->finish_writing(); !written) return written;
    }
    if (copied_ == document_.revision()) return {};
    if (!is_modified()) drop_copy();
    copied_ = document_.revision();
    if (!is_modified()) return {};
    if (!copy_) {
        Outcome<std::unique_ptr<model::RecoveryCopy>> made = model::RecoveryCopy::create(folder, path_);
        if (!made) return std::unexpected{std::move(made.error())};
        copy_ = std::move(*made);
    }
    copy_->start_writing(write_graph(document_.graph()));
    return {};
}

Outcome<> OpenGraph::leave_copy(const std::filesystem::path& folder) {
    if (copy_) std::ignore = copy_->finish_writing();
    copied_.reset();
    return keep_copy(folder).and_then(
        [&] { return copy_ ? std::exchange(copy_, nullptr)->finish_writing() : Outcome<>{}; });
}

void OpenGraph::drop_copy() {
    if (copy_) std::exchange(copy_, nullptr)->discard();
    copied_.reset();
}

} // namespace troupe::editor::nodes
