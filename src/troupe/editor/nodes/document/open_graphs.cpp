#include "troupe/editor/nodes/document/open_graphs.hpp"

#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/editor/model/project_files.hpp"

#include <algorithm>
#include <utility>

namespace troupe::editor::nodes {

bool is_graph_path(std::string_view path) {
    return extension_of(path) == "graph";
}

OpenGraphs::OpenGraphs(const std::filesystem::path& root, ProjectFiles& files,
                       std::optional<std::filesystem::path> recovery_folder)
    : disk_(AssetDatabase{root}), files_(files), recovery_folder_(std::move(recovery_folder)), watcher_(root) {
    // Apart from those of scenes.
    if (recovery_folder_) *recovery_folder_ /= "graphs";
}

OpenGraph* OpenGraphs::find(std::string_view path) const {
    const auto found = std::ranges::find(all_, path, &OpenGraph::path);
    return found != all_.end() ? found->get() : nullptr;
}

OpenGraph& OpenGraphs::open(const std::string& path) {
    follow_moves();
    if (OpenGraph* known = find(path)) return *known;
    watcher_.watch_file(path);
    return *all_.emplace_back(std::make_unique<OpenGraph>(disk_, path));
}

void OpenGraphs::close(const OpenGraph& graph) {
    std::erase_if(all_, [&](const std::unique_ptr<OpenGraph>& other) { return other.get() == &graph; });
}

bool OpenGraphs::follow_disk() {
    if (all_.empty()) return false;
    follow_moves();
    const std::vector<std::string> changed = watcher_.poll();
    for (const std::string& path : changed) {
        if (OpenGraph* graph = find(path)) graph->follow_disk();
    }
    return !changed.empty();
}

void OpenGraphs::follow_moves() {
    if (listed_at_ == files_.revision()) return;
    const std::set<std::string> before = std::exchange(listed_, {});
    for (const AssetRecord& asset : files_.assets()) {
        if (!is_graph_path(asset.path)) continue;
        listed_.insert(asset.path);
        if (before.contains(asset.path) || find(asset.path) != nullptr) continue;
        const auto was_here = [&](const std::unique_ptr<OpenGraph>& graph) {
            return before.contains(graph->path()) && !disk_.has(graph->path()) &&
                   read_asset(disk_.database(), asset.path, {}) == graph->text_on_disk();
        };
        if (const auto moved = std::ranges::find_if(all_, was_here); moved != all_.end()) {
            watcher_.watch_file(asset.path);
            (*moved)->follow_move(asset.path);
        }
    }
    listed_at_ = files_.revision();
}

Outcome<> OpenGraphs::keep_copies() {
    Outcome<> all_kept;
    for (const std::unique_ptr<OpenGraph>& graph : all_) {
        if (Outcome<> kept = recovery_folder_ ? graph->keep_copy(*recovery_folder_) : Outcome<>{}; !kept)
            all_kept = kept;
    }
    return all_kept;
}

Outcome<> OpenGraphs::leave_copies() {
    Outcome<> all_left;
    for (const std::unique_ptr<OpenGraph>& graph : all_) {
        if (Outcome<> left = recovery_folder_ ? graph->leave_copy(*recovery_folder_) : Outcome<>{}; !left)
            all_left = left;
    }
    return all_left;
}

std::vector<std::unique_ptr<model::RecoveryCopy>> OpenGraphs::abandoned_copies() const {
    if (!recovery_folder_) return {};
    return model::RecoveryCopy::abandoned_in(*recovery_folder_);
}

Outcome<OpenGraph*> OpenGraphs::recover(model::RecoveryCopy& copy) {
    const Outcome<std::string> path = disk_.check_path(copy.scene());
    if (!path) return std::unexpected{path.error()};
    OpenGraph& graph = open(*path);
    // The file may be newer than the copy.
    if (!graph.text_on_disk().empty()) {
        const Outcome<std::string> kept = disk_.write_to_trash(*path, graph.text_on_disk());
        if (!kept) return std::unexpected{kept.error()};
    }
    return copy.read()
        .and_then([&](std::string text) { return graph.recover(std::move(text)); })
        .and_then([&] { return graph.keep_copy(*recovery_folder_); })
        .transform([&] {
            copy.discard();
            return &graph;
        });
}

Outcome<> OpenGraphs::put_aside(model::RecoveryCopy& copy) {
    return copy.read()
        .and_then([&](const std::string& text) { return disk_.write_to_trash(copy.scene(), text); })
        .transform([&](const std::string&) { copy.discard(); });
}

} // namespace troupe::editor::nodes
