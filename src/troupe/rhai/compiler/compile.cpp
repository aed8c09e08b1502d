#include "troupe/rhai/compiler/compile.hpp"

#include "troupe/rhai/compiler/program_builder.hpp"

namespace troupe::rhai {

std::expected<std::unique_ptr<vm::Program>, Diagnostics>
compile(std::shared_ptr<const SourceFile> source, const vm::Natives& natives, const CompileOptions& options) {
    const auto file = parse_file(std::move(source), options.limits);
    if (!file) return std::unexpected(file.error());

    ProgramBuilder builder{std::make_shared<Environment>(&natives, options.mode, options.limits, options.resolver)};
    try {
        builder.add_main(*file, options);
        return std::move(builder).finish();
    } catch (const vm::Fault& fault) {
        // Its constants have passed a limit on memory.
        return std::unexpected(Diagnostics{(*file)->source->error({}, Phase::Compile, fault.code, fault.message)});
    }
}

const vm::Fault::Place* place_in_main_file(const vm::Fault& fault, const vm::Program& program) {
    for (const vm::Fault::Place& place : fault.trace) {
        if (place.function->source->name() == program.main->source->name()) return &place;
    }
    return nullptr;
}

} // namespace troupe::rhai
