#include "troupe/authoring/graph_commands.hpp"

#include "troupe/assets/project.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/backends/graph/function_index.hpp"
#include "troupe/base/file.hpp"
#include "troupe/graph/graph_file.hpp"
#include "troupe/graph/ir.hpp"
#include "troupe/graph/layout.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/player/refuse.hpp"
#include "troupe/player/target.hpp"
#include "troupe/world/app.hpp"

#if TROUPE_HAS_GRAPH_WASM
#include "troupe/graph_wasm/write_wasm.hpp"
#endif

#include <format>

namespace troupe {
namespace {

namespace fs = std::filesystem;

struct OpenGraph {
    SourceFile source;
    std::optional<graph::ResolvedGraph> resolved;
};

bool is_graph(const fs::path& path) {
    return extension_of(path.string()) == "graph";
}

/// Fails only if there is no text to look at. What is wrong with the text goes to `err`.
std::expected<OpenGraph, Diagnostic> open_graph(const fs::path& file, const Setup& setup, std::ostream& err) {
    const std::expected<player::Target, Diagnostic> target = player::find_target(file);
    if (!target && target.error().code == "FileNotFound") return std::unexpected{target.error()};
    if (!target || !is_graph(file)) {
        return std::unexpected{Diagnostic{.message = std::format("`{}` is not a `.graph` file", file.string())}};
    }
    Diagnostics left_to_check;
    const auto project = load_project(target->root, left_to_check);
    std::expected<std::string, FileError> text = read_file(file, (project ? project->limits : Limits{}).script_bytes);
    if (!text) {
        return std::unexpected{
            Diagnostic{.message = std::format("cannot read `{}`: {}", file.string(), text.error().message),
                       .hint = text.error().too_large ? "the setting is `script_bytes`" : ""}};
    }

    App app{{.threads = 1}};
    player::add_game_modules(app, target->root, setup);
    SourceFile source{file.string(), std::move(*text)};
    graph::LoadedGraph loaded =
        graph::load_graph(source, graph::FunctionIndex{app.resource<ScriptHost>()->bindings()}.table());
    if (!loaded.diagnostics.empty()) err << render(loaded.diagnostics) + '\n';
    return OpenGraph{std::move(source), std::move(loaded.resolved)};
}

ExitStatus print(std::string_view content, std::ostream& out, std::ostream& err) {
    out << content << std::flush;
    return out ? ExitStatus::Success : player::refuse_for_lost_output(err);
}

/// Writing goes by a rename, which on its own would replace a link, a device or a read-only file.
ExitStatus save(const fs::path& file, std::string_view content, std::ostream& err) {
    const auto refuse = [&](std::string_view cause) {
        return player::refuse(err, {.message = std::format("cannot write `{}`: {}", file.string(), cause)});
    };
    std::error_code error;
    const fs::path real = fs::weakly_canonical(file, error);
    if (error) return refuse(error.message());
    const fs::file_status old = fs::status(real, error);
    if (!real.has_filename() || (fs::exists(old) && !fs::is_regular_file(old))) return refuse("not a regular file");
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        return refuse("it is read-only");
    }
    if (const auto written = write_file(real, content); !written) return refuse(written.error().message);
    return ExitStatus::Success;
}

} // namespace

ExitStatus print_graph_ir(const fs::path& file, const Setup& setup, std::ostream& out, std::ostream& err) {
    const std::expected<OpenGraph, Diagnostic> opened = open_graph(file, setup, err);
    if (!opened) return player::refuse(err, opened.error());
    if (!opened->resolved) return ExitStatus::Errors;
    return print(graph::text_of(graph::compile(*opened->resolved)), out, err);
}

ExitStatus lay_out_graph(const GraphLayoutOptions& options, const Setup& setup, std::ostream& err) {
    const std::expected<OpenGraph, Diagnostic> opened = open_graph(options.file, setup, err);
    if (!opened) return player::refuse(err, opened.error());
    std::expected<graph::NodeGraph, Diagnostics> read = graph::read_graph(opened->source);
    if (!read) {
        err << "The file is left as it was.\n";
        return ExitStatus::Errors;
    }
    options.only_missing ? graph::lay_out_missing(*read) : graph::lay_out(*read);
    // Even a write of the same text would restart the graph in a running game.
    const std::string text = graph::write_graph(*read);
    if (text != opened->source.text() && save(options.file, text, err) != ExitStatus::Success) {
        return ExitStatus::Refused;
    }
    if (opened->resolved) return ExitStatus::Success;
    err << "The graph is laid out, but it will not run.\n";
    return ExitStatus::Errors;
}

ExitStatus export_graph_wasm(const fs::path& file, const fs::path& output, [[maybe_unused]] const Setup& setup,
                             [[maybe_unused]] std::ostream& out, std::ostream& err) {
    std::error_code error;
    const fs::path real_output = fs::weakly_canonical(output, error);
    if (is_graph(output) || is_graph(real_output) || fs::equivalent(file, real_output, error)) {
        return player::refuse(
            err, {.message = std::format("`{}` names a graph, so the module is not written there", output.string()),
                  .hint = "give `-o` a name that ends in `.wasm`"});
    }
#if TROUPE_HAS_GRAPH_WASM
    const std::expected<OpenGraph, Diagnostic> opened = open_graph(file, setup, err);
    if (!opened) return player::refuse(err, opened.error());
    if (!opened->resolved) return ExitStatus::Errors;
    std::expected<std::string, Diagnostic> bytes = graph::write_wasm(*opened->resolved);
    if (bytes) return output == "-" ? print(*bytes, out, err) : save(output, *bytes, err);
    bytes.error().file = opened->source.name();
    err << render(bytes.error()) + '\n';
    return ExitStatus::Errors;
#else
    return player::refuse(err, {.message = "this build cannot write WebAssembly", .hint = "it needs the package wabt"});
#endif
}

} // namespace troupe
