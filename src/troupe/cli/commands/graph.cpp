#include "troupe/authoring/graph_commands.hpp"
#include "troupe/cli/commands.hpp"

#include <iostream>
#include <memory>

namespace troupe::cli {

void add_graph(Command program, const Setup& setup) {
    Command graph = program.add_command("graph", "Work on a .graph file");
    const auto options = std::make_shared<GraphLayoutOptions>();
    const auto add_graph_command = [&](const std::string& name, const std::string& help) {
        Command command = graph.add_command(name, help);
        command.add_text("FILE", "", options->file, "A .graph file").required();
        return command;
    };

    Command ir = add_graph_command("ir", "Print the program that a graph compiles to");
    ir.on_run([options, &setup] { return print_graph_ir(options->file, setup, std::cout, std::cerr); });

    Command layout = add_graph_command("layout", "Arrange a graph's nodes, and save it in place");
    layout.add_flag("--missing", options->only_missing, "Place only the nodes that have no position");
    layout.on_run([options, &setup] { return lay_out_graph(*options, setup, std::cerr); });

    const auto output = std::make_shared<std::filesystem::path>();
    Command wasm = add_graph_command("wasm", "Compile a graph to a WebAssembly module");
    wasm.add_text("-o,--output", "OUT", *output, "The module's file; - is standard output").required();
    wasm.on_run(
        [options, output, &setup] { return export_graph_wasm(options->file, *output, setup, std::cout, std::cerr); });
}

} // namespace troupe::cli
