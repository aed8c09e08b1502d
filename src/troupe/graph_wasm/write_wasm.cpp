#include "troupe/graph_wasm/write_wasm.hpp"

#include "troupe/graph/ir.hpp"
#include "troupe/graph_wasm/assemble.hpp"
#include "troupe/graph_wasm/lower.hpp"
#include "troupe/graph_wasm/manifest.hpp"

namespace troupe::graph {

std::expected<std::string, Diagnostic> write_wasm(const ResolvedGraph& graph) {
    const IrProgram program = compile(graph);
    wasm::Lowered lowered = wasm::lower(program);
    wasm::Manifest manifest{.nodes = program.nodes,
                            .strings = std::move(lowered.strings),
                            .registers = program.registers,
                            .frame = program.frame};
    for (std::uint32_t index = 0; index < program.entries.size(); ++index) {
        const IrEntry& entry = program.entries[index];
        if (entry.kind != NodeKind::Delay)
            manifest.events.push_back({entry.kind, index, entry.interval, entry.channel});
    }
    return write_manifest(manifest).and_then([&](const std::string& json) {
        std::vector<wasm::CustomSection> sections{{wasm::manifest_section, json}};
        if (program.registers > 0)
            sections.push_back({wasm::largest_step_section, program.nodes[program.largest_step]});
        return wasm::assemble(lowered.text, sections);
    });
}

} // namespace troupe::graph
