#pragma once

#include "troupe/assets/asset_server.hpp"
#include "troupe/base/function_ref.hpp"
#include "troupe/script/script_bindings.hpp"
#include "troupe/script/script_loader.hpp"
#include "troupe/script/script_unit.hpp"

#include <deque>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace troupe::script {

/// The languages, the bindings, and every script that an entity has named.
class Library {
public:
    Library(const App& app, AssetServer assets);
    ~Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;

    [[nodiscard]] const App& app() const { return *app_; }
    /// As of the last `refresh_bindings`, which `begin_frame` calls.
    [[nodiscard]] const std::shared_ptr<const ScriptBindings>& bindings() const { return bindings_; }
    void refresh_bindings();
    [[nodiscard]] AssetServer& assets() { return assets_; }
    [[nodiscard]] const Log& log() const { return app_->log(); }

    void add_backend(std::unique_ptr<ScriptBackend> backend);
    /// Calls `discard` for each script that the backend has compiled, before destroying it.
    bool remove_backend(std::string_view name, FunctionRef<void(ScriptUnit&)> discard);
    [[nodiscard]] ScriptBackend* backend_for(std::string_view path) const;
    void begin_frame(unsigned workers);
    /// See `AgendaTotals`.
    void begin_updates(double now);

    [[nodiscard]] ScriptUnit& unit_for(const AssetRef<ScriptAsset>& source);
    [[nodiscard]] const std::deque<ScriptUnit>& units() const { return units_; }
    /// How many instances there are of the scripts that have the hook.
    [[nodiscard]] std::uint64_t instances_with(ScriptHook hook) const;
    /// Those that have become stale since the last call. It costs nothing while nothing changes.
    [[nodiscard]] std::vector<ScriptUnit*> take_stale();

    /// Held by whoever uses the asset server, or `note_import`, during a pass.
    [[nodiscard]] std::mutex& import_mutex() { return import_mutex_; }
    void note_import(ScriptUnit& importer);
    /// For the scripts that were noted, whether they imported as they were compiled or as they ran.
    void declare_imports();

private:
    struct Language {
        std::unique_ptr<ScriptBackend> backend;
        std::shared_ptr<ScriptLoader> loader;
    };

    const App* app_;
    AssetServer assets_;
    std::shared_ptr<const ScriptBindings> bindings_;
    std::vector<Language> languages_;
    /// After the backends, which must outlive its programs.
    std::deque<ScriptUnit> units_;
    std::unordered_map<const void*, ScriptUnit*> by_asset_;
    /// A crowd shares one reference, which spares it the look-up by path. By its identity, which the copy keeps in use.
    std::unordered_map<const void*, std::pair<AssetRef<ScriptAsset>, ScriptUnit*>> by_reference_;

    std::uint64_t seen_assets_ = 0;
    std::uint64_t seen_extensions_ = 0;
    /// A backend or an extension has come or gone.
    bool tools_changed_ = false;

    std::mutex import_mutex_;
    std::vector<ScriptUnit*> importers_;
};

} // namespace troupe::script
