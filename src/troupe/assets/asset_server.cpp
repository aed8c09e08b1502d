#include "troupe/assets/asset_server.hpp"

#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/assets/uid.hpp"
#include "troupe/base/problem_text.hpp"
#include "troupe/base/text.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>
#include <set>

namespace troupe {
namespace {

using Content = std::expected<std::string, Diagnostic>;

/// Stands for a file's content, or for the reason why it has none.
struct Fingerprint {
    bool readable = false;
    std::size_t hash = 0;

    Fingerprint() = default;
    explicit Fingerprint(const Content& content)
        : readable(content.has_value()), hash(std::hash<std::string>{}(content ? *content : content.error().message)) {}

    bool operator==(const Fingerprint&) const = default;
};

/// One use of a file: as an asset of one type or, with no slot, only as something that others depend on.
struct Use {
    std::shared_ptr<detail::AssetSlot> slot;
    Fingerprint fingerprint;
    bool from_memory = false;
};

struct File {
    std::map<std::type_index, Use> uses;
    std::vector<std::string> dependencies;
    std::set<std::string> dependents;
    bool tracked = false;
};

struct Registration {
    std::type_index type;
    std::shared_ptr<UntypedAssetLoader> loader;
};

constexpr std::string_view no_loader = "NoLoader";

bool lacks_loader(const Use& use) {
    return use.slot->error && use.slot->error->code == no_loader;
}

} // namespace

/// Loaders call back into the server, so everything that is held across a load lives in a node-based container.
class AssetServer::Cache {
public:
    explicit Cache(const std::filesystem::path& root) : database(root) {}

    void add_loader(Registration registration) {
        const std::type_index type = registration.type;
        loaders.push_back(std::move(registration));
        std::vector<std::string> waiting;
        for (const auto& [path, file] : files_) {
            const auto use = file.uses.find(type);
            if (use != file.uses.end() && lacks_loader(use->second)) waiting.push_back(path);
        }
        reload_changed(waiting);
    }

    Slot load(std::type_index type, std::string_view written_path, bool has_uid) {
        const std::string path = key_of(written_path);
        const auto [use, is_new] = files_[path].uses.try_emplace(type);
        if (is_new) {
            // This is what a loader sees if it asks, by way of other assets, for the one that it is loading.
            Diagnostic cycle{.code = "AssetCycle", .message = "the asset needs itself in order to load", .file = path};
            use->second.slot = std::make_shared<detail::AssetSlot>(path, nullptr, std::move(cycle));
            track(path);
            fill(use->second, type, path);
            if (std::optional<Diagnostic>& error = use->second.slot->error; error && has_uid) blame_meta(*error);
        } else if (lacks_loader(use->second) && loader_for(type, path)) {
            // A loader's list of extensions has grown since. The new code keeps a cycle from coming here again.
            use->second.slot->error->code = "AssetCycle";
            reload(use->second, type, path);
        }
        return use->second.slot;
    }

    Slot add(std::type_index type, std::string_view written_path, std::shared_ptr<const void> asset) {
        const std::string path = key_of(written_path);
        Use& use = files_[path].uses[type];
        if (use.slot) {
            bump(*use.slot);
        } else {
            use.slot = std::make_shared<detail::AssetSlot>(path);
        }
        use.from_memory = true;
        use.slot->value = std::move(asset);
        use.slot->error.reset();
        for (const std::string& dependent : with_dependents({path})) {
            if (dependent == path) continue;
            for (auto& [dependent_type, other] : files_[dependent].uses) reload(other, dependent_type, dependent);
        }
        return use.slot;
    }

    void set_dependencies(std::string_view written_path, std::span<const std::string> written_dependencies) {
        const std::string path = key_of(written_path);
        std::vector<std::string>& dependencies = files_[path].dependencies;
        for (const std::string& old : dependencies) files_[old].dependents.erase(path);
        dependencies.clear();
        for (const std::string& written : written_dependencies) {
            const std::string& dependency = dependencies.emplace_back(key_of(written));
            File& file = files_[dependency];
            file.dependents.insert(path);
            if (!file.uses.empty()) continue;
            track(dependency);
            fill(file.uses[typeid(void)], typeid(void), dependency);
        }
    }

    std::vector<std::string> reload_changed(std::span<const std::string> candidates) {
        std::set<const Use*> outdated;
        std::set<std::string> changed;
        for (const std::string& candidate : candidates) {
            const auto file = files_.find(key_of(candidate));
            if (file == files_.end()) continue;
            for (const auto& [type, use] : file->second.uses) {
                if (use.from_memory || Fingerprint{read(type, file->first)} == use.fingerprint) continue;
                outdated.insert(&use);
                changed.insert(file->first);
            }
        }
        if (changed.empty()) return {};
        database.refresh();
        meta_faults_.reset();

        std::vector<std::string> affected = with_dependents(changed);
        std::set<std::string> invalidated;
        for (const std::string& path : affected) invalidated.insert_range(files_[path].dependents);
        for (const std::string& path : affected) {
            for (auto& [type, use] : files_[path].uses) {
                if (outdated.contains(&use) || invalidated.contains(path)) reload(use, type, path);
            }
        }
        std::ranges::sort(affected);
        return affected;
    }

    AssetDatabase database;
    std::vector<Registration> loaders;
    std::vector<std::string> tracked;
    std::uint64_t revision = 0;

private:
    /// A path outside the project is kept as written; reading it is what fails.
    std::string key_of(std::string_view path) const { return database.normalise(path).value_or(std::string{path}); }

    /// A file that has moved is not found while its `.meta` cannot be read.
    void blame_meta(Diagnostic& error) {
        if (error.code != "FileNotFound") return;
        if (!meta_faults_) meta_faults_ = find_meta_faults(database.root());
        for (const Diagnostic& fault : *meta_faults_ | std::views::take(3)) {
            error.notes.push_back(std::format("its uid may be in {}:{}:{}, but {}", fault.file, fault.line,
                                              fault.column, message_with_hint(fault)));
        }
    }

    void track(const std::string& path) {
        if (!std::exchange(files_[path].tracked, true) && database.normalise(path)) tracked.push_back(path);
    }

    std::shared_ptr<UntypedAssetLoader> loader_for(std::type_index type, std::string_view path) const {
        const std::string extension = extension_of(path);
        for (auto entry = loaders.rbegin(); entry != loaders.rend(); ++entry) {
            if (entry->type != type) continue;
            if (std::ranges::contains(entry->loader->extensions(), extension, ascii_lower)) return entry->loader;
        }
        return nullptr;
    }

    Diagnostic no_loader_error(std::type_index type, const std::string& path) const {
        std::string known;
        for (const Registration& entry : loaders) {
            if (entry.type != type) continue;
            for (const std::string& extension : entry.loader->extensions()) {
                known += std::format("{}`.{}`", known.empty() ? "expected " : " or ", extension);
            }
        }
        return {.code = std::string{no_loader},
                .message = std::format("no loader for this kind of asset reads `{}`", path),
                .file = path,
                .hint = std::move(known)};
    }

    Content read(std::type_index type, const std::string& path) const {
        if (type == typeid(void)) return read_asset(database, path, {});
        if (const auto loader = loader_for(type, path)) return read_asset(database, path, loader->size_limit());
        // A path that names no file is the likelier mistake, and has the more useful hint.
        if (!database.find(path)) return read_asset(database, path, {});
        return std::unexpected{no_loader_error(type, path)};
    }

    std::expected<std::shared_ptr<const void>, Diagnostic> decode(std::type_index type, const std::string& path,
                                                                  Content content) const {
        if (!content) return std::unexpected{std::move(content.error())};
        const std::shared_ptr<UntypedAssetLoader> loader = loader_for(type, path);
        if (!loader) return std::unexpected{no_loader_error(type, path)};
        try {
            return loader->load_untyped(path, std::move(*content));
        } catch (const std::exception& failure) {
            return std::unexpected{Diagnostic{.code = "LoaderFailed", .message = failure.what(), .file = path}};
        }
    }

    void fill(Use& use, std::type_index type, const std::string& path) const {
        Content content = read(type, path);
        use.fingerprint = Fingerprint{content};
        if (!use.slot) return;
        auto asset = decode(type, path, std::move(content));
        use.slot->value = asset.value_or(nullptr);
        use.slot->error = asset ? std::nullopt : std::optional{std::move(asset.error())};
    }

    void reload(Use& use, std::type_index type, const std::string& path) {
        if (!use.from_memory) fill(use, type, path);
        if (use.slot) bump(*use.slot);
    }

    void bump(detail::AssetSlot& slot) {
        ++slot.version;
        ++revision;
    }

    /// `roots` and all that depends on them, each file before its dependents so that a loader finds its inputs new.
    std::vector<std::string> with_dependents(const std::set<std::string>& roots) {
        struct Visit {
            const std::string* path;
            bool leaving = false;
        };
        std::vector<Visit> stack;
        stack.reserve(roots.size());
        for (const std::string& root : roots) stack.push_back({&root});
        std::set<std::string_view> seen;
        std::vector<std::string> order;
        while (!stack.empty()) {
            const Visit visit = stack.back();
            stack.pop_back();
            if (visit.leaving) {
                order.push_back(*visit.path);
            } else if (seen.insert(*visit.path).second) {
                stack.push_back({visit.path, true});
                for (const std::string& dependent : files_[*visit.path].dependents) stack.push_back({&dependent});
            }
        }
        std::ranges::reverse(order);
        return order;
    }

    std::map<std::string, File> files_;
    std::optional<Diagnostics> meta_faults_;
};

AssetServer::AssetServer(const std::filesystem::path& root) : cache_(std::make_shared<Cache>(root)) {}

AssetDatabase& AssetServer::database() {
    return cache_->database;
}

void AssetServer::add_untyped_loader(std::type_index type, std::shared_ptr<UntypedAssetLoader> loader) {
    cache_->add_loader({type, std::move(loader)});
}

void AssetServer::remove_loader(const UntypedAssetLoader& loader) {
    std::erase_if(cache_->loaders, [&](const Registration& entry) { return entry.loader.get() == &loader; });
}

AssetServer::Slot AssetServer::load_untyped(std::type_index type, const UntypedAssetRef& reference) {
    if (reference.in_memory()) return reference.target_->slot;
    return cache_->load(type, current_path(cache_->database, reference), !reference.uid().empty());
}

AssetServer::Slot AssetServer::add_untyped(std::type_index type, std::string_view path,
                                           std::shared_ptr<const void> asset) {
    return cache_->add(type, path, std::move(asset));
}

void AssetServer::set_dependencies(std::string_view path, std::span<const std::string> files) {
    cache_->set_dependencies(path, files);
}

std::vector<std::string> AssetServer::reload_changed_assets() {
    return cache_->reload_changed(cache_->tracked);
}

std::vector<std::string> AssetServer::reload_changed_assets(std::span<const std::string> paths) {
    return cache_->reload_changed(paths);
}

std::uint64_t AssetServer::revision() const {
    return cache_->revision;
}

std::span<const std::string> AssetServer::tracked_files() const {
    return cache_->tracked;
}

} // namespace troupe
