#include "troupe/backends/lua/unused_hooks.hpp"

#include "troupe/script/check/hook_names.hpp"

#include <algorithm>
#include <format>

namespace troupe::lua {

Diagnostics find_unused_hooks(std::span<const OutlinedChunk> files, bool is_check) {
    const OutlinedChunk& main = files.front();
    std::set<std::string_view> used;
    std::set<std::string_view> defined;
    for (const OutlinedChunk& file : files) {
        for (const Outline::Mention& global : file.outline.globals) {
            (global.is_store() ? defined : used).insert(global.name.text);
        }
    }
    const auto has = [&](std::string_view name) { return defined.contains(name); };
    const bool computes_names = used.contains("_G") || used.contains("_ENV") || (used.contains("load") && !has("load"));

    Diagnostics warnings;
    const auto warn = [&](const Token& name, std::string hint, bool is_error = false) {
        warnings.push_back(main.chunk->file->error(name.span(), Phase::Compile, "UnusedHook",
                                                   std::format("`{}` is never called", name.text), std::move(hint)));
        if (!is_error) warnings.back().severity = Severity::Warning;
    };
    // Each suspect may cost a search of the file.
    int suspects_left = 100;
    for (const Outline::Mention& global : main.outline.globals) {
        const std::string_view name = global.name.text;
        if (global.value.kind != Term::Kind::Function || used.contains(name) || suspects_left == 0) continue;
        const auto displaced = std::ranges::find(script_hooks(), name, &ScriptHookInfo::other_name);
        if (displaced != script_hooks().end() && has(displaced->name)) {
            warn(global.name, std::format("the hook is `{}`", displaced->name));
            --suspects_left;
        }
        const auto meant = script::hook_meant_by(name, main.outline.functions[global.value.index].parameters, has);
        if (!meant) continue;
        --suspects_left;
        if (computes_names && (!script::stands_out(*meant, name) || main.outline.has_word(name))) continue;
        warn(global.name, std::format("did you mean `{}`?", meant->name),
             is_check && meant->is_certain && !computes_names);
    }
    for (const Token& name : main.outline.unused_functions) {
        if (script::is_hook(name.text)) warn(name, "a hook is a global function: leave out `local`");
    }
    return warnings;
}

} // namespace troupe::lua
