#include "troupe/backends/lua/check/check_chunks.hpp"

#include "troupe/backends/lua/check/arguments.hpp"
#include "troupe/backends/lua/check/names.hpp"
#include "troupe/script/check/hook_names.hpp"

#include <ranges>

namespace troupe::lua {

void check_chunks(const Runtime& runtime, std::span<const OutlinedChunk> files, ScriptCheck& check) {
    // Definitions for the Lua language server, which are never run.
    if (files.front().text->starts_with("---@meta")) return;

    const Survey survey{runtime, files};
    ScriptLinks& links = check.links;
    for (const OutlinedChunk& module : files.subspan(1)) links.imports.insert(module.chunk->file->name());
    links.computes_imports = survey.computes_imports;
    links.props = survey.props;
    for (const auto& [name, variable] : survey.globals) {
        links.definitions.emplace(name);
        links.has_hooks = links.has_hooks || script::is_hook(name);
    }
    for (const std::string_view name : std::views::keys(survey.members)) links.definitions.emplace(name);

    for (const OutlinedChunk& file : files) {
        for (const auto& [span, message] : file.missing_modules) {
            if (survey.is_protected(file, span) && !message.contains("did you mean")) continue;
            const Certainty certainty = survey.is_protected(file, span) ? Certainty::Suspect : Certainty::Certain;
            check.report(*file.chunk->file, span, certainty, "ModuleNotFound", message);
        }
    }
    check_names(runtime, survey, check);
    check_arguments(survey, check);
}

} // namespace troupe::lua
