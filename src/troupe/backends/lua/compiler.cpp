#include "troupe/backends/lua/compiler.hpp"

#include "troupe/backends/lua/calls.hpp"
#include "troupe/backends/lua/check/check_chunks.hpp"
#include "troupe/backends/lua/modules.hpp"
#include "troupe/backends/lua/props.hpp"
#include "troupe/backends/lua/source/rewrite.hpp"
#include "troupe/backends/lua/source/syntax.hpp"
#include "troupe/backends/lua/unused_hooks.hpp"

#include <algorithm>

namespace troupe::lua {
namespace {

class VersionCompiler {
public:
    VersionCompiler(Runtime& runtime, Version& version) : runtime_(&runtime), version_(&version) {}

    Diagnostics compile() {
        compile_main();
        // Each may add more.
        for (std::size_t file = 0; file < files_.size(); ++file) compile_modules_of(file);
        if (errors_.empty()) find_cycle();
        if (!errors_.empty()) return std::move(errors_);

        ScriptCompilation& compilation = *version_->compilation;
        std::set<std::string_view> listed;
        for (const std::string_view name : files_.front().outline.variables) {
            if (listed.insert(name).second) version_->declared.emplace_back(name);
        }
        for (const ScriptHookInfo& info : script_hooks()) {
            if (may_define(info.name)) version_->hooks_named |= bit_of_name(info.hook, 0);
            if (!info.other_name.empty() && may_define(info.other_name)) {
                version_->hooks_named |= bit_of_name(info.hook, 1);
            }
        }
        for (const Diagnostic& warning : find_unused_hooks(files_, compilation.is_check())) compilation.warn(warning);
        if (ScriptCheck* check = compilation.check()) {
            check_chunks(*runtime_, files_, *check);
        } else if (may_define("props")) {
            auto props = find_props(*runtime_, *version_, *files_.front().text, files_.front().outline);
            if (!props) return {std::move(props.error())};
            version_->props = std::move(*props);
        }
        return {};
    }

private:
    const OutlinedChunk& add_file(Chunk& chunk) {
        auto text = std::make_unique<const std::string>(text_for_lua(*chunk.file));
        Outline outline = outline_of(*text);
        return files_.emplace_back(&chunk, std::move(text), std::move(outline));
    }

    void compile_main() {
        Chunk& main = *version_->main;
        if (std::optional<Diagnostic> error = find_syntax_error(*main.file))
            return errors_.push_back(std::move(*error));
        const OutlinedChunk& file = add_file(main);
        // Lua refuses this where a `goto` jumps to the very end, past a local.
        if (const auto key = compile_wrapped(*runtime_, *main.file, wrap_giving_locals(*file.text, file.outline))) {
            main.top_level = *key;
            main.gives_locals = true;
        } else if (auto compiled = compile_module(*runtime_, main); !compiled) {
            errors_.push_back(std::move(compiled.error()));
        }
    }

    void compile_modules_of(std::size_t file) {
        const Chunk& importer = *files_[file].chunk;
        for (const Outline::Require& required : std::vector{files_[file].outline.required}) {
            const auto module = find_module(*runtime_, *version_, required.module, importer.file->name());
            if (!module) {
                Diagnostic problem =
                    importer.file->error(required.span, Phase::Compile, "ModuleNotFound", module.error());
                if (required.is_certain) {
                    errors_.push_back(std::move(problem));
                } else {
                    files_[file].missing_modules.emplace_back(required.span, std::move(problem.message));
                }
                continue;
            }
            files_[file].modules.emplace(required.call, *module);
            if (required.is_certain) certain_[&importer].emplace_back(*module, required.span);
            if (*module == version_->main || !tried_.insert(*module).second) continue;
            if (auto compiled = compile_module(*runtime_, **module); !compiled) {
                errors_.push_back(std::move(compiled.error()));
            } else {
                add_file(**module);
            }
        }
    }

    /// Follows the modules that are sure to be loaded, depth first.
    void find_cycle() {
        std::vector<const Chunk*> chain{version_->main};
        std::map<const Chunk*, std::size_t> followed{{version_->main, 0}};
        while (!chain.empty()) {
            const Chunk* importer = chain.back();
            if (followed[importer] == certain_[importer].size()) {
                chain.pop_back();
                continue;
            }
            const auto [module, span] = certain_[importer][followed[importer]++];
            if (std::ranges::contains(chain, module)) {
                return errors_.push_back(
                    importer->file->error(span, Phase::Compile, "ImportCycle", describe_cycle(chain, *module)));
            }
            if (followed.emplace(module, 0).second) chain.push_back(module);
        }
    }

    [[nodiscard]] bool may_define(std::string_view global) const {
        return std::ranges::any_of(files_, [&](const OutlinedChunk& file) {
            return std::ranges::contains(file.outline.variables, global) ||
                   (file.outline.names_table_of_globals() && file.outline.has_word(global));
        });
    }

    Runtime* runtime_;
    Version* version_;
    std::vector<OutlinedChunk> files_;
    std::set<const Chunk*> tried_;
    /// What each file requires at its top level, under no condition, and where.
    std::map<const Chunk*, std::vector<std::pair<const Chunk*, Span>>> certain_;
    Diagnostics errors_;
};

} // namespace

Diagnostics add_version(Runtime& runtime, ScriptCompilation& compilation) {
    auto made = std::make_unique<Version>(runtime.versions.size(), &compilation);
    const ScriptCompilation::File file = compilation.main_file();
    made->main = &made->chunks.try_emplace(file->name(), file).first->second;
    Version& version = *runtime.versions.emplace_back(std::move(made));

    Diagnostics errors;
    try {
        errors = VersionCompiler{runtime, version}.compile();
    } catch (...) {
        errors = {error_of_host(runtime).diagnostic};
    }
    runtime.call = {};
    if (errors.empty()) return {};
    for (const auto& [path, chunk] : version.chunks) {
        if (chunk.top_level != 0) luaL_unref(runtime.main(), LUA_REGISTRYINDEX, chunk.top_level);
    }
    runtime.loading.clear();
    runtime.versions.pop_back();
    return errors;
}

} // namespace troupe::lua
