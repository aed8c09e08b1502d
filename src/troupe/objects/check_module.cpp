#include "troupe/objects/check_module.hpp"

#include "troupe/objects/errors.hpp"

namespace troupe {

Diagnostics check_module(const AssetServer& assets, const Limits& limits, std::string_view url, CheckDepth depth) {
    objects::Sources sources{assets, limits};
    js::Engine engine{limits};
    objects::Modules modules{engine, sources};
    const std::string path = sources.path_of(url);
    const std::expected<std::string, Diagnostic> name = modules.prepare(path);
    if (!name) return {name.error()};

    const std::optional<js::Fault> fault =
        engine.run_trusted([&] { depth == CheckDepth::Full ? modules.link(*name) : modules.parse(*name); });
    if (!fault) return {};
    Diagnostic problem = objects::explain(*fault, engine, modules);
    if (problem.code == "Halted") return {};
    problem.phase = Phase::Compile;
    if (problem.file.empty()) problem.file = path;
    objects::clean(problem, sources.database().root());
    return {problem};
}

} // namespace troupe
