#include "troupe/backends/lua/warnings.hpp"

#include "troupe/backends/lua/environment.hpp"
#include "troupe/backends/lua/extensions.hpp"
#include "troupe/backends/lua/hints.hpp"
#include "troupe/base/text.hpp"

#include <algorithm>
#include <map>

namespace troupe::lua {
namespace {

using GlobalUse = Outline::Global::Use;

/// Each costs a search of all names.
constexpr std::size_t most_warnings = 100;

Diagnostic warning_at(const OutlinedChunk& file, const Token& name, std::string code, std::string message,
                      std::string hint) {
    Diagnostic warning =
        file.chunk->file->error(name.span(), Phase::Compile, std::move(code), std::move(message), std::move(hint));
    warning.severity = Severity::Warning;
    return warning;
}

/// The globals that any of the files uses in one of those ways.
std::set<std::string_view> globals_used(std::span<const OutlinedChunk> files, GlobalUse one, GlobalUse other) {
    std::set<std::string_view> names;
    for (const OutlinedChunk& file : files) {
        for (const Outline::Global& global : file.outline.globals) {
            if (global.use == one || global.use == other) names.insert(global.name.text);
        }
    }
    return names;
}

} // namespace

Diagnostics find_unused_hooks(std::span<const OutlinedChunk> files) {
    const OutlinedChunk& main = files.front();
    const std::set<std::string_view> used = globals_used(files, GlobalUse::Read, GlobalUse::Call);
    const std::set<std::string_view> defined = globals_used(files, GlobalUse::Assign, GlobalUse::DefineFunction);
    std::vector<std::string_view> hooks{"props"};
    // From a hook's second name to its first, where the script has both.
    std::map<std::string_view, std::string_view> displaced;
    for (const ScriptHookInfo& info : script_hooks()) {
        hooks.push_back(info.name);
        if (info.other_name.empty()) continue;
        hooks.push_back(info.other_name);
        if (defined.contains(info.name)) displaced.emplace(info.other_name, info.name);
    }

    Diagnostics warnings;
    const auto warn = [&](const Token& name, std::string hint) {
        if (hint.empty() || warnings.size() >= most_warnings) return;
        warnings.push_back(
            warning_at(main, name, "UnusedHook", std::format("`{}` is never called", name.text), std::move(hint)));
    };
    for (const auto& [name, use] : main.outline.globals) {
        if (use != GlobalUse::DefineFunction || used.contains(name.text)) continue;
        if (const auto found = displaced.find(name.text); found != displaced.end()) {
            warn(name, std::format("the hook is `{}`", found->second));
        } else if (!std::ranges::contains(hooks, name.text) && !main.outline.words.contains(name.text)) {
            warn(name, did_you_mean(name.text, hooks));
        }
    }
    for (const Token& name : main.outline.unused_functions) {
        if (std::ranges::contains(hooks, name.text)) warn(name, "a hook is a global function: leave out `local`");
    }
    return warnings;
}

Diagnostics find_unknown_globals(const Runtime& runtime, std::span<const OutlinedChunk> files) {
    const std::set<std::string_view> read = globals_used(files, GlobalUse::Read, GlobalUse::Read);
    std::set<std::string_view> known = globals_used(files, GlobalUse::Assign, GlobalUse::DefineFunction);
    if (read.contains("_ENV") || sets_up_scopes(runtime.bindings())) return {};
    known.insert_range(global_names(runtime));
    const std::vector<std::string_view> names{known.begin(), known.end()};
    // A check does not run `props`, so any name that is read may be a prop.
    const bool has_props = std::ranges::contains(files.front().outline.variables, "props");

    Diagnostics warnings;
    for (const OutlinedChunk& file : files) {
        for (const auto& [name, use] : file.outline.globals) {
            // A function that is also read may be one that the script tests for.
            const bool is_call = use == GlobalUse::Call;
            if (is_call ? read.contains(name.text) : has_props) continue;
            if (read.contains("_G") && file.outline.words.contains(name.text)) continue;
            if (warnings.size() >= most_warnings || !known.insert(name.text).second) continue;
            const std::string_view advice = advice_on_absent(name.text);
            // Portable code reads these to see whether they are there.
            if (!is_call && !advice.empty()) continue;
            std::string hint = advice.empty() ? did_you_mean(name.text, names) : std::string{advice};
            if (!is_call && hint.empty()) continue;
            warnings.push_back(warning_at(file, name, is_call ? "FunctionNotFound" : "VariableNotFound",
                                          std::format("no {} named `{}`", is_call ? "function" : "variable", name.text),
                                          std::move(hint)));
        }
    }
    return warnings;
}

Diagnostics find_unknown_library_functions(const Runtime& runtime, std::span<const OutlinedChunk> files) {
    const std::set<std::string_view> own = globals_used(files, GlobalUse::Assign, GlobalUse::DefineFunction);
    if (globals_used(files, GlobalUse::Read, GlobalUse::Read).contains("_ENV")) return {};
    const std::vector<std::string_view> shared = global_names(runtime);
    std::map<std::string_view, std::vector<std::string_view>> libraries;

    Diagnostics warnings;
    for (const OutlinedChunk& file : files) {
        for (const auto& [library, use] : file.outline.globals) {
            if (use != GlobalUse::Read || own.contains(library.text) || warnings.size() >= most_warnings) continue;
            Lexer lexer{std::string_view{*file.text}.substr(library.offset + library.text.size())};
            if (lexer.next().text != ".") continue;
            const std::string_view member = lexer.next().text;
            if (lexer.peek().text != "(") continue;

            std::string hint;
            if (!std::ranges::contains(shared, library.text)) {
                hint = advice_on_absent(library.text);
            } else {
                const auto [entry, is_new] = libraries.try_emplace(library.text);
                if (is_new) entry->second = names_in_library(runtime, library.text);
                if (entry->second.empty() || std::ranges::contains(entry->second, member)) continue;
                hint = did_you_mean(member, entry->second);
                if (hint.empty()) hint = std::format("`{}` is read-only, so a script cannot add one", library.text);
            }
            if (hint.empty()) continue;
            warnings.push_back(warning_at(file, library, "FunctionNotFound",
                                          std::format("no function named `{}.{}`", library.text, member),
                                          std::move(hint)));
        }
    }
    return warnings;
}

} // namespace troupe::lua
