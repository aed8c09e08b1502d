#include "troupe/script/script_unit.hpp"

#include "troupe/base/text.hpp"
#include "troupe/ron/value.hpp"
#include "troupe/script/inert_context.hpp"
#include "troupe/script/library.hpp"
#include "troupe/script/script_host.hpp"

#include <algorithm>
#include <format>
#include <ranges>

namespace troupe::script {
namespace {

/// Every path that is tried is watched from then on, so a script that computes paths in a loop must be stopped.
constexpr std::size_t max_import_paths = 4096;

} // namespace

ScriptUnit::ScriptUnit(Library& library, AssetHandle<ScriptAsset> asset, std::size_t number)
    : library_(&library), asset_(std::move(asset)), version_(asset_.version()), number_(number) {}

Build& ScriptUnit::compile(ScriptCheck* check) {
    if (build_) return *build_;
    build_ = std::make_unique<Build>();
    build_->bindings = library_->bindings();
    build_->check = check;
    if (auto program = make_program()) {
        build_->program = std::move(*program);
    } else {
        build_->problems.append_range(program.error());
        build_->failure = std::make_shared<const ScriptError>(path(), std::move(program.error()));
    }
    library_->note_import(*this);
    return *build_;
}

std::unique_ptr<Build> ScriptUnit::compile_aside(ScriptCheck* check) {
    std::unique_ptr<Build> running = std::move(build_);
    // A check is of the script as it would start, and a reload succeeds what runs.
    previous_ = check == nullptr ? running->program.get() : nullptr;
    const auto restore = [&] {
        previous_ = nullptr;
        return std::exchange(build_, std::move(running));
    };
    try {
        compile(check);
    } catch (...) {
        restore();
        throw;
    }
    return restore();
}

std::expected<std::unique_ptr<ScriptProgram>, Diagnostics> ScriptUnit::make_program() {
    ScriptBackend* backend = library_->backend_for(path());
    build_->backend = backend;
    if (!asset_) return std::unexpected{Diagnostics{*asset_.error()}};
    if (backend == nullptr) {
        return std::unexpected{Diagnostics{{.code = "NoBackend",
                                            .message = "no script backend runs files of this kind",
                                            .hint = "add the module of its language to the app"}}};
    }
    build_->files.emplace(path(), std::make_shared<const SourceFile>(path(), asset_->text));
    build_->sources.emplace(path(), asset_.share());
    return backend->compile(*this);
}

bool ScriptUnit::has_same_tools() const {
    return build_->bindings == library_->bindings() && build_->backend == library_->backend_for(path());
}

bool ScriptUnit::is_stale() const {
    return asset_.version() != version_ || (build_ && !has_same_tools());
}

bool ScriptUnit::can_keep() const {
    return instances != 0 && build_ && build_->program && has_same_tools();
}

SharedError ScriptUnit::recompile(FunctionRef<void()> switch_groups) {
    version_ = asset_.version();
    std::unique_ptr<Build> fresh = compile_aside(nullptr);
    if (!fresh->failure) {
        const std::unique_ptr<Build> outgoing = std::exchange(build_, std::move(fresh));
        past_limit = 0;
        switch_groups();
        return nullptr;
    }
    build_->later_problems = std::move(fresh->problems);
    build_->also_watched.clear();
    for (const auto& [file, content] : fresh->files) build_->also_watched.insert(file);
    return fresh->failure;
}

bool ScriptUnit::has_any_hook(const HookSet& hooks) const {
    for (std::size_t hook = 0; hook < hooks.size(); ++hook) {
        if (hooks[hook] && has_hook(static_cast<ScriptHook>(hook))) return true;
    }
    return false;
}

void ScriptUnit::check_overrides(const ScriptProps& overrides, std::string_view entity) {
    if (overrides == build_->checked_overrides) return;
    build_->checked_overrides = overrides;
    const std::span<const ScriptProp> props = build_->program->props();
    const ron::Value given = overrides.to_ron();
    for (const ron::Entry& entry : given.entries()) {
        const std::string_view name = entry.key.text();
        const auto prop = std::ranges::find(props, name, &ScriptProp::name);
        if (prop != props.end() && prop->override_in(&overrides)) continue;
        if (!build_->refused_overrides.emplace(name).second) continue;

        std::string reason = std::format("the script has no prop `{}`", name);
        if (prop != props.end()) {
            reason = std::format("{} cannot become the prop `{}`, which is {}", ron::describe(entry.value.kind()), name,
                                 describe(prop->value.kind()));
        } else {
            const auto names = props | std::views::transform(&ScriptProp::name);
            const std::string hint = did_you_mean(name, std::vector<std::string_view>(names.begin(), names.end()));
            if (!hint.empty()) reason += "; " + hint;
        }
        library_->log().write({.level = LogLevel::Warn,
                               .channel = script_log_channel,
                               .message = "override ignored: " + reason,
                               .script = path(),
                               .entity = entity});
    }
}

void ScriptUnit::discard() {
    build_.reset();
    version_ = asset_.version();
    past_limit = 0;
}

void ScriptUnit::declare_imports() {
    std::set<std::string> imports = build_->also_watched;
    for (const auto& [file, content] : build_->files) imports.insert(file);
    imports.erase(path());
    library_->assets().set_dependencies(path(), std::vector(imports.begin(), imports.end()));
}

ScriptCompilation::File ScriptUnit::main_file() const {
    return *build_->files.at(path());
}

std::expected<ScriptCompilation::File, Diagnostic> ScriptUnit::import(std::string_view path,
                                                                      std::string_view importer) {
    const std::scoped_lock lock{library_->import_mutex()};
    const std::string_view folder = importer.substr(0, importer.rfind('/') + 1);
    if (path.starts_with('/')) return load(path);
    auto beside = load(std::format("{}{}", folder, path));
    if (beside || beside.error().code != "FileNotFound") return beside;
    auto from_root = load(path);
    const bool says_more = from_root || (from_root.error().code != "FileNotFound" && //
                                         from_root.error().code != "OutsideProject");
    return says_more ? from_root : beside;
}

std::expected<ScriptCompilation::File, Diagnostic> ScriptUnit::load(std::string_view path) {
    AssetServer& assets = library_->assets();
    const std::expected<std::string, Diagnostic> normal = assets.database().normalise(path);
    if (!normal) return std::unexpected{normal.error()};
    if (const auto known = build_->files.find(*normal); known != build_->files.end()) return known->second;
    if (build_->files.size() >= max_import_paths) {
        return std::unexpected{
            Diagnostic{.code = "TooManyImports",
                       .message = std::format("one script may try to import at most {} paths", max_import_paths),
                       .file = *normal}};
    }
    library_->note_import(*this);
    const AssetHandle<ScriptAsset> asset = assets.load(AssetRef<ScriptAsset>{*normal});
    auto& file = build_->files[*normal];
    if (asset) {
        file = std::make_shared<const SourceFile>(*normal, asset->text);
        build_->sources.emplace(*normal, asset.share());
    } else {
        file = std::unexpected{*asset.error()};
    }
    return file;
}

void ScriptUnit::rehearse(const CallSite& site, FunctionRef<void(WorldContext&)> work) {
    InertContext context{library_->app(), site};
    work(context);
}

void ScriptUnit::warn(const Diagnostic& warning) {
    build_->problems.push_back(warning);
    library_->log().write({.level = LogLevel::Warn,
                           .channel = script_log_channel,
                           .message = ScriptError{path(), warning}.message(),
                           .script = path(),
                           .file = warning.file,
                           .line = warning.line});
}

} // namespace troupe::script
