// Any bytes either give located errors, or a graph that compiles. Whatever can be read can be laid out, and survives
// being written and read again.

#include "fuzzing.hpp"
#include "troupe/graph/graph_file.hpp"
#include "troupe/graph/ir.hpp"
#include "troupe/graph/layout.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace troupe;
    const SourceFile source = fuzz::source_of(data, size);
    const graph::LoadedGraph loaded = graph::load_graph(source);
    for (const Diagnostic& problem : loaded.diagnostics) fuzz::check_error(problem);
    fuzz::require(loaded.resolved.has_value() != has_errors(loaded.diagnostics), "a graph loads, or has an error",
                  render(loaded.diagnostics));

    auto read = graph::read_graph(source);
    if (!read) return 0;
    graph::lay_out_missing(*read);
    const std::string text = graph::write_graph(*read);
    const auto again = graph::read_graph({"written", text});
    fuzz::require(again && graph::write_graph(*again) == text, "writing is stable", text);
    const auto program = graph::compile(*again);
    fuzz::require(program.has_value() == loaded.resolved.has_value(), "saving neither mends nor breaks a graph", text);
    if (program) {
        fuzz::require(program->code == graph::compile(*loaded.resolved).code, "saving keeps the meaning", text);
    }
    return 0;
}
