#pragma once

#include "troupe/base/asset_handle.hpp"
#include "troupe/script/agenda.hpp"
#include "troupe/script/mailroom.hpp"
#include "troupe/script/script.hpp"
#include "troupe/script/script_backend.hpp"
#include "troupe/script/script_error.hpp"

#include <atomic>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>

namespace troupe::script {

class Library;

using SharedError = std::shared_ptr<const ScriptError>;

/// Errors with the same file, line, column and code count as one.
using ErrorKey = std::tuple<std::string, std::uint32_t, std::uint32_t, std::string>;

/// Once this many instances of a script have passed a limit in one frame, all of them are paused.
inline constexpr std::uint32_t runaway_threshold = 8;

/// What the host knows of one version of a script: from when it is first needed until it is reloaded.
struct Build {
    const ScriptBackend* backend = nullptr;
    std::shared_ptr<const ScriptBindings> bindings;
    /// Each path that was tried, the script's own among them.
    std::map<std::string, std::expected<ScriptCompilation::File, Diagnostic>, std::less<>> files;
    /// Those that were read, byte for byte.
    std::map<std::string, std::shared_ptr<const ScriptAsset>> sources;
    std::unique_ptr<ScriptProgram> program;
    /// The warnings and errors of compiling it.
    Diagnostics problems;
    /// Those of the latest version, if that did not compile and so has not taken its place.
    Diagnostics later_problems;
    /// Pauses every instance: the script does not compile, or has run away.
    SharedError failure;
    std::set<ErrorKey> logged_errors;
    /// The props whose overrides have drawn a warning.
    std::set<std::string, std::less<>> refused_overrides;
    /// The last overrides to be checked, which the rest of a crowd is likely to share.
    ScriptProps checked_overrides;
    /// Paths that a later version, which did not compile, tried to import.
    std::set<std::string> also_watched;
    /// Null unless it is only being checked.
    ScriptCheck* check = nullptr;
    std::uint64_t updates = 0;
    std::uint64_t updates_in_lanes = 0;
};

/// One script file, and all that its instances share.
class ScriptUnit final : private ScriptCompilation {
public:
    ScriptUnit(Library& library, AssetHandle<ScriptAsset> asset, std::size_t number);

    [[nodiscard]] const std::string& path() const { return asset_.path(); }
    /// In the order in which scripts were first named.
    [[nodiscard]] std::size_t number() const { return number_; }

    /// Null until `compile`.
    [[nodiscard]] Build* build() const { return build_.get(); }
    /// Does nothing if there is a build. One for a `check` cannot run, and is to be discarded.
    Build& compile(ScriptCheck* check = nullptr);
    /// Compiles it once more, for a check or else a reload, and leaves the build that runs as it is.
    [[nodiscard]] std::unique_ptr<Build> compile_aside(ScriptCheck* check);
    /// Whether its instances could keep their state across a reload.
    [[nodiscard]] bool can_keep() const;
    /// Compiles the new source to succeed the running build, and calls `switch_groups` while both exist. If that fails,
    /// it returns the error, and the old build stays.
    SharedError recompile(FunctionRef<void()> switch_groups);
    /// False if it is not compiled.
    [[nodiscard]] bool has_hook(ScriptHook hook) const {
        return build_ && build_->program && build_->program->has_hook(hook);
    }
    [[nodiscard]] bool has_any_hook(const HookSet& hooks) const;
    /// Warns, once for each name, of an override that names no prop or cannot become its type.
    void check_overrides(const ScriptProps& overrides, std::string_view entity);
    /// Whether its file, an import, its backend or the bindings have changed since it was last compiled or discarded.
    [[nodiscard]] bool is_stale() const;
    /// Its groups must have let go of their variables.
    void discard();
    /// Tells the asset server what has been imported so far.
    void declare_imports();

    [[nodiscard]] bool has_run_away() const { return past_limit.load(std::memory_order_relaxed) >= runaway_threshold; }

    std::size_t instances = 0;
    double update_seconds = 0;
    /// Instances that have passed a limit in this frame.
    std::atomic<std::uint32_t> past_limit = 0;
    AgendaTotals agendas;

private:
    [[nodiscard]] File main_file() const override;
    [[nodiscard]] std::expected<File, Diagnostic> import(std::string_view path, std::string_view importer) override;
    [[nodiscard]] std::shared_ptr<const ScriptBindings> bindings() const override { return build_->bindings; }
    void warn(const Diagnostic& warning) override;
    [[nodiscard]] ScriptProgram* previous() const override { return previous_; }
    [[nodiscard]] ScriptCheck* check() const override { return build_->check; }
    void rehearse(const CallSite& site, FunctionRef<void(WorldContext&)> work) override;

    [[nodiscard]] bool has_same_tools() const;
    [[nodiscard]] std::expected<std::unique_ptr<ScriptProgram>, Diagnostics> make_program();
    [[nodiscard]] std::expected<File, Diagnostic> load(std::string_view path);

    Library* library_;
    AssetHandle<ScriptAsset> asset_;
    std::uint64_t version_;
    std::size_t number_;
    std::unique_ptr<Build> build_;
    ScriptProgram* previous_ = nullptr;
};

} // namespace troupe::script
