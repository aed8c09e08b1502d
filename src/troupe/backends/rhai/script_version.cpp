#include "troupe/backends/rhai/script_version.hpp"

#include "troupe/backends/rhai/code_reach.hpp"
#include "troupe/backends/rhai/program_check.hpp"
#include "troupe/backends/rhai/world_reads.hpp"
#include "troupe/rhai/compiler/broken_imports.hpp"

#include <algorithm>
#include <format>
#include <unordered_map>
#include <utility>

namespace troupe::rhai {
namespace {

/// Numbers the globals of a new version: each as in the versions that are alive, or else with one that they leave free.
class GlobalNumbering {
public:
    GlobalNumbering(std::span<const SharedVersion> alive, std::size_t count) : count_(count) {
        std::vector<bool> is_used(count);
        for (const SharedVersion& version : alive) {
            for (const auto& [identity, global] : version->variables) {
                is_used[global] = true;
                if (!identity.empty()) known_.emplace(identity, global);
            }
        }
        for (std::uint32_t global = 0; global < count; ++global) {
            if (!is_used[global]) unused_.push_back(global);
        }
    }

    [[nodiscard]] ScriptVersion::Variable number(std::string identity) {
        // A name that is declared again after a closure has captured it makes another variable.
        if (!identity.empty()) {
            if (const std::size_t earlier = declared_[identity]++) identity += std::format("#{}", earlier);
        }
        const auto found = known_.find(identity);
        if (found != known_.end()) return {std::move(identity), found->second};
        return {std::move(identity),
                reused_ < unused_.size() ? unused_[reused_++] : static_cast<std::uint32_t>(count_++)};
    }

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] const std::vector<std::uint32_t>& unused() const { return unused_; }

private:
    std::unordered_map<std::string, std::uint32_t> known_;
    std::unordered_map<std::string, std::size_t> declared_;
    std::vector<std::uint32_t> unused_;
    std::size_t reused_ = 0;
    std::size_t count_;
};

/// Props are globals, so they must be known before the script is compiled for good: this takes a draft of it to find
/// them, and adds their names to `options`.
std::expected<std::vector<ScriptProp>, Diagnostics> declare_props(ScriptCompilation& compilation,
                                                                  const vm::Natives& natives, CompileOptions& options) {
    if (!compilation.main_file()->text().contains("props")) return {};
    CompileOptions draft_options = options;
    draft_options.skips_failures = true;
    const auto draft = compile(compilation.main_file(), natives, draft_options);
    if (!draft) return std::unexpected{draft.error()};
    const vm::Function* function = find_props_function(**draft);
    if (function == nullptr) return {};
    if (compilation.is_check()) {
        options.variables.append_range(guess_prop_names(*function));
        return {};
    }
    auto props = run_props(*function, compilation, options.limits);
    if (!props) return std::unexpected{Diagnostics{std::move(props.error())}};
    for (const ScriptProp& prop : *props) options.variables.push_back(prop.name);
    return std::move(*props);
}

} // namespace

std::expected<SharedVersion, Diagnostics> Lineage::compile_next(ScriptCompilation& compilation,
                                                                std::shared_ptr<const vm::Natives> natives,
                                                                CompileOptions options) {
    options.keeps_dead_code = compilation.is_check();
    auto props = declare_props(compilation, *natives, options);
    if (!props) return std::unexpected{std::move(props.error())};

    auto version = std::make_shared<ScriptVersion>();
    GlobalNumbering numbering{versions(), global_count_};
    options.succession = {literals_, [&](std::string identity) {
                              return version->variables.emplace_back(numbering.number(std::move(identity))).global;
                          }};
    ModuleResolver resolver = std::move(options.resolver);
    std::vector<std::shared_ptr<const SourceFile>> resolved;
    ModuleResolver previous_resolver = std::exchange(resolver_, [&](const SourceFile& importer, std::string_view path) {
        auto file = resolver(importer, path);
        if (file) resolved.push_back(*file);
        return file;
    });
    options.resolver = [this](const SourceFile& importer, std::string_view path) { return resolver_(importer, path); };
    auto code = compile(compilation.main_file(), *natives, options);
    resolver_ = std::move(previous_resolver);
    if (!code) return std::unexpected{std::move(code.error())};
    // A version that runs is not given up for one whose modules are broken.
    if (compilation.previous() != nullptr) {
        if (Diagnostics errors = find_broken_import(**code, resolved); !errors.empty()) {
            return std::unexpected{std::move(errors)};
        }
    }
    resolver_ = std::move(resolver);
    if (ScriptCheck* check = compilation.check()) check_program(**code, resolved, options.limits, *check);

    vm::Program& program = **code;
    program.globals.resize(numbering.count(), {.hidden = true});
    version->natives = std::move(natives);
    version->code = std::move(*code);
    version->modules = imported_modules(program);
    version->props = PropGlobals{std::move(*props), program};
    version->hooks = find_hooks(program, compilation.is_check());
    version->reads_world = may_read_world(program);
    abandoned_ = numbering.unused();
    adopt(version);
    return version;
}

void Lineage::adopt(const SharedVersion& version) {
    const vm::Program& program = *version->code;
    has_reloaded_ = literals_ != nullptr;
    literals_ = program.literals;
    global_count_ = program.globals.size();
    std::erase_if(versions_, [](const auto& earlier) { return earlier.expired(); });
    versions_.push_back(version);
    has_function_values_ = has_function_values_ || std::ranges::any_of(program.functions(), [](const auto& function) {
                               return has_node(function.body, may_make_function);
                           });
}

bool Lineage::reads_world() const {
    // A function that was carried over can lead to code, or a native, that no version calls by itself.
    if (has_function_values_ && has_reloaded_) return true;
    return std::ranges::any_of(versions_, [](const auto& version) {
        const SharedVersion alive = version.lock();
        return alive && alive->reads_world;
    });
}

std::vector<SharedVersion> Lineage::versions() const {
    std::vector<SharedVersion> alive;
    for (const auto& version : versions_) {
        if (SharedVersion shared = version.lock()) alive.push_back(std::move(shared));
    }
    return alive;
}

} // namespace troupe::rhai
