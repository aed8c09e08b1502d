#include "troupe/exporter/web/physics_hooks.hpp"

#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/graph/graph_file.hpp"
#include "troupe/rhai/syntax/parse.hpp"

#include <algorithm>
#include <array>
#include <format>

namespace troupe::exporter {
namespace {

constexpr std::array<std::string_view, 3> physics_hooks{"on_collision", "on_enter", "on_exit"};
constexpr std::array physics_nodes{graph::NodeKind::OnCollision, graph::NodeKind::OnEnter, graph::NodeKind::OnExit};

Diagnostic never_fired(Diagnostic place, std::string_view hook) {
    place.severity = Severity::Warning;
    place.code = "NativeOnly";
    place.message = std::format("`{}` is fired by physics, which the web player does not have", hook);
    return place;
}

void find_in_rhai(const SourceFile& file, const Limits& limits, Diagnostics& found) {
    const auto script = rhai::parse(file, limits);
    if (!script) return;
    for (const rhai::ast::Function* function : script->functions) {
        if (!function->this_type.empty() || !std::ranges::contains(physics_hooks, function->name)) continue;
        found.push_back(never_fired(file.error(function->span, Phase::Compile, {}, {}), function->name));
    }
}

void find_in_graph(const SourceFile& file, Diagnostics& found) {
    const graph::LoadedGraph loaded = graph::load_graph(file);
    if (!loaded.resolved) return;
    for (const graph::ResolvedNode& node : loaded.resolved->nodes) {
        if (!std::ranges::contains(physics_nodes, node.kind)) continue;
        Diagnostic place{.file = file.name()};
        place.node = node.id;
        found.push_back(never_fired(std::move(place), name_of(node.kind)));
    }
}

} // namespace

Diagnostics find_physics_hooks(const Job& job) {
    Diagnostics found;
    const AssetDatabase copy{job.assets};
    for (const std::string& path : job.files) {
        const std::string language = extension_of(path);
        if (language != "rhai" && language != "graph") continue;
        // What cannot be read or parsed has failed the check.
        const SourceFile file{path, read_asset(copy, path, {}).value_or("")};
        if (language == "rhai") find_in_rhai(file, job.project.limits, found);
        if (language == "graph") find_in_graph(file, found);
    }
    return found;
}

} // namespace troupe::exporter
