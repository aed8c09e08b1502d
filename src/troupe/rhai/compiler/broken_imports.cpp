#include "troupe/rhai/compiler/broken_imports.hpp"

#include "troupe/rhai/compiler/module.hpp"

#include <ranges>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::rhai {
namespace {

Diagnostics find_failing_top_level_import(const Module& main) {
    std::vector<const Module*> pending{&main};
    std::set<const Module*> met{nullptr, &main};
    while (!pending.empty()) {
        const Module& module = *pending.back();
        pending.pop_back();
        // Backwards, since an alias stands for the last import that has it.
        const auto& statements = module.file->script.top_level->body->as<ast::Block>().statements;
        for (const ast::Node* statement : statements | std::views::reverse) {
            const auto* import = statement->try_as<ast::Import>();
            if (import == nullptr) continue;
            const Imported& imported = module.aliases.at(import->alias);
            if (const auto& fault = imported.failure) {
                return {module.file->source->error(import->path->span, Phase::Compile, fault->code, fault->message)};
            }
            if (met.insert(imported.module).second) pending.push_back(imported.module);
        }
    }
    return {};
}

} // namespace

Diagnostics find_broken_import(const vm::Program& program,
                               std::span<const std::shared_ptr<const SourceFile>> resolved) {
    const Environment& environment = environment_of(program);
    std::set<std::string_view> tried;
    for (const std::shared_ptr<const SourceFile>& file : resolved) {
        if (environment.imported.contains(file->name()) || !tried.insert(file->name()).second) continue;
        if (auto parsed = parse_file(file, environment.limits); !parsed) return std::move(parsed.error());
    }
    return find_failing_top_level_import(*environment.main);
}

} // namespace troupe::rhai
