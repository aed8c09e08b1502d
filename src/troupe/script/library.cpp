#include "troupe/script/library.hpp"

#include "troupe/base/text.hpp"

#include <algorithm>
#include <utility>

namespace troupe::script {
namespace {

/// A host may give every entity a reference of its own.
constexpr std::size_t most_remembered_references = 16'384;

} // namespace

Library::Library(const App& app, AssetServer assets) : app_(&app), assets_(std::move(assets)) {}

Library::~Library() {
    for (const Language& language : languages_) assets_.remove_loader(*language.loader);
}

void Library::add_backend(std::unique_ptr<ScriptBackend> backend) {
    auto loader = std::make_shared<ScriptLoader>(backend->extensions(), app_->limits());
    assets_.add_loader(loader);
    languages_.push_back({std::move(backend), std::move(loader)});
    tools_changed_ = true;
}

bool Library::remove_backend(std::string_view name, FunctionRef<void(ScriptUnit&)> discard) {
    const auto found = std::ranges::find(languages_, name, [](const Language& held) { return held.backend->name(); });
    if (found == languages_.end()) return false;
    for (ScriptUnit& unit : units_) {
        if (unit.build() != nullptr && unit.build()->backend == found->backend.get()) discard(unit);
    }
    assets_.remove_loader(*found->loader);
    languages_.erase(found);
    return true;
}

ScriptBackend* Library::backend_for(std::string_view path) const {
    const std::string extension = ascii_lower(std::filesystem::path{path}.extension().string());
    if (extension.empty()) return languages_.empty() ? nullptr : languages_.front().backend.get();
    ScriptBackend* latest = nullptr;
    for (const Language& language : languages_) {
        if (std::ranges::contains(language.loader->extensions(), extension.substr(1))) latest = language.backend.get();
    }
    return latest;
}

void Library::refresh_bindings() {
    const auto* extensions = app_->resource<ScriptExtensions>();
    const std::uint64_t revision = extensions != nullptr ? extensions->revision() : 0;
    if (bindings_ && revision == seen_extensions_) return;
    seen_extensions_ = revision;
    tools_changed_ = true;
    bindings_ = std::make_shared<const ScriptBindings>(
        extensions != nullptr ? extensions->entries() : std::span<const ScriptExtensions::Entry>{}, log());
}

std::uint64_t Library::instances_with(ScriptHook hook) const {
    std::uint64_t count = 0;
    for (const ScriptUnit& unit : units_) count += unit.has_hook(hook) ? unit.instances : 0;
    return count;
}

void Library::begin_frame(unsigned workers) {
    refresh_bindings();
    for (const Language& language : languages_) language.backend->begin_frame(app_->limits(), workers);
}

void Library::begin_updates(double now) {
    for (ScriptUnit& unit : units_) unit.agendas.begin_updates(now);
}

ScriptUnit& Library::unit_for(const AssetRef<ScriptAsset>& source) {
    if (const auto known = by_reference_.find(source.identity()); known != by_reference_.end())
        return *known->second.second;
    AssetHandle<ScriptAsset> asset = assets_.load(source);
    ScriptUnit*& unit = by_asset_[asset.identity()];
    if (unit == nullptr) unit = &units_.emplace_back(*this, std::move(asset), units_.size());
    if (by_reference_.size() == most_remembered_references) by_reference_.clear();
    by_reference_.try_emplace(source.identity(), source, unit);
    return *unit;
}

std::vector<ScriptUnit*> Library::take_stale() {
    if (seen_assets_ == assets_.revision() && !tools_changed_) return {};
    seen_assets_ = assets_.revision();
    tools_changed_ = false;
    // A reference with a uid may lead to another file now.
    by_reference_.clear();

    std::vector<ScriptUnit*> stale;
    for (ScriptUnit& unit : units_) {
        if (unit.is_stale()) stale.push_back(&unit);
    }
    return stale;
}

void Library::note_import(ScriptUnit& importer) {
    if (!std::ranges::contains(importers_, &importer)) importers_.push_back(&importer);
}

void Library::declare_imports() {
    for (ScriptUnit* importer : std::exchange(importers_, {})) importer->declare_imports();
}

} // namespace troupe::script
