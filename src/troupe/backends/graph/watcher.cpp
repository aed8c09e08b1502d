#include "troupe/backends/graph/watcher.hpp"

#include "troupe/backends/graph/graph_program.hpp"
#include "troupe/backends/graph/graph_watch.hpp"
#include "troupe/graph/graph_file.hpp"
#include "troupe/world/app.hpp"

#include <utility>

namespace troupe::graph {

Instances::Outcome Watcher::follow(const GraphProgram& program, std::uint32_t entry, std::span<const Value> frame,
                                   const Variables& variables, Environment& environment, Tracer::Run run) {
    const std::scoped_lock lock{mutex_};
    const std::shared_ptr<const SourceFile>& file = program.outline().file;
    Subject& subject = subjects_[file->name()];
    if (subject.file != file) {
        // Compiled afresh, so that the programs that nobody watches need not keep their IR.
        const IrProgram ir = compile(load_graph(*file).resolved.value());
        subject = {file, std::make_unique<Tracer>(ir, program.config(), program.limits())};
    }
    return subject.tracer->follow(entry, frame, variables, environment, run, subject.trace, app_.time().elapsed);
}

} // namespace troupe::graph

namespace troupe {

void GraphWatch::watch(Entity entity) {
    if (std::exchange(watcher_->entity_, entity) != entity) watcher_->subjects_.clear();
}

const graph::GraphTrace* GraphWatch::trace_of(std::string_view path) const {
    const auto found = watcher_->subjects_.find(path);
    return found != watcher_->subjects_.end() ? &found->second.trace : nullptr;
}

} // namespace troupe
