#include "troupe/rhai/compiler/compile.hpp"

#include "troupe/rhai/compiler/program_builder.hpp"

namespace troupe::rhai {

std::expected<std::unique_ptr<vm::Program>, Diagnostics>
compile(std::shared_ptr<const SourceFile> source, const vm::Natives& natives, const CompileOptions& options) {
    const auto file = parse_file(std::move(source), options.limits);
    if (!file) return std::unexpected(file.error());

    ProgramBuilder builder{std::make_shared<Environment>(&natives, options.mode, options.limits, options.resolver,
                                                         options.keeps_dead_code),
                           options.succession};
    try {
        builder.add_main(*file, options);
        return std::move(builder).finish();
    } catch (const vm::Fault& fault) {
        // Its constants have passed a limit on memory.
        return std::unexpected(Diagnostics{(*file)->source->error({}, Phase::Compile, fault.code, fault.message)});
    }
}

std::vector<ImportedModule> imported_modules(const vm::Program& program) {
    std::vector<ImportedModule> modules;
    for (const auto& [file, module] : environment_of(program).imported) {
        modules.push_back({module->top_level, module->loaded.global});
    }
    return modules;
}

bool has_late_code(const vm::Program& program) {
    return environment_of(program).late_code_global.has_value();
}

const vm::Fault::Place* place_in_main_file(const vm::Fault& fault, const vm::Program& program) {
    for (const vm::Fault::Place& place : fault.trace) {
        if (place.function->source->name() == program.main->source->name()) return &place;
    }
    return nullptr;
}

} // namespace troupe::rhai
