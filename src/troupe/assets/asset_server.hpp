#pragma once

#include "troupe/assets/asset_database.hpp"
#include "troupe/base/asset_handle.hpp"
#include "troupe/base/asset_ref.hpp"
#include "troupe/base/diagnostic.hpp"

#include <cstdint>
#include <expected>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

namespace troupe {

/// The most bytes that a file may have, and the setting under `limits` that changes it, if one does.
struct FileSizeLimit {
    std::uint64_t bytes = 512ULL << 20U;
    std::string_view setting;
};

/// The part of an `AssetLoader` that does not depend on the asset's type.
class UntypedAssetLoader {
public:
    virtual ~UntypedAssetLoader() = default;

    /// Without the dot, in any letter case. Asked at each load, so the list may grow.
    [[nodiscard]] virtual std::vector<std::string> extensions() const = 0;

    /// A larger file is refused unread.
    [[nodiscard]] virtual FileSizeLimit size_limit() const { return {}; }

private:
    friend AssetServer;

    virtual std::expected<std::shared_ptr<const void>, Diagnostic> load_untyped(const std::string& path,
                                                                                std::string bytes) = 0;
};

/// Turns the bytes of a file into a `T`.
template <class T>
class AssetLoader : public UntypedAssetLoader {
public:
    using Asset = T;

    /// May load other assets and call `set_dependencies`. An exception becomes the asset's error.
    [[nodiscard]] virtual std::expected<T, Diagnostic> load(const std::string& path, std::string bytes) = 0;

private:
    std::expected<std::shared_ptr<const void>, Diagnostic> load_untyped(const std::string& path,
                                                                        std::string bytes) final {
        std::expected<T, Diagnostic> asset = load(path, std::move(bytes));
        if (!asset) return std::unexpected{std::move(asset.error())};
        return std::make_shared<const T>(std::move(*asset));
    }
};

/// Loads each asset once and reloads it in place. It reads nothing outside its root and writes nothing.
/// A copy is the same server, which is how two apps share one. Use it from one thread at a time.
class AssetServer {
public:
    explicit AssetServer(const std::filesystem::path& root);

    [[nodiscard]] AssetDatabase& database();

    /// Of two loaders for one type and extension, the later wins. Assets that lacked a loader are tried again.
    template <class Loader>
    void add_loader(std::shared_ptr<Loader> loader) {
        add_untyped_loader(typeid(typename Loader::Asset), std::move(loader));
    }

    /// Assets that it has loaded stay as they are until their files change.
    void remove_loader(const UntypedAssetLoader& loader);

    /// The same handle for every spelling of one path. If the file cannot be loaded the handle holds the error
    /// (`FileNotFound`, `FileTooLarge`, `FileUnreadable`, `OutsideProject`, `NoLoader` or the loader's own), until a
    /// reload finds the file mended. Nothing is logged: the caller knows who wanted the file.
    template <class T>
    [[nodiscard]] AssetHandle<T> load(const AssetRef<T>& reference) {
        return AssetHandle<T>{load_untyped(typeid(T), reference)};
    }

    /// Puts an asset from memory at `path`, where it hides any file. Replacing one counts as a reload of it and of
    /// all that depends on it.
    template <class T>
    AssetHandle<T> add(std::string_view path, T asset) {
        return AssetHandle<T>{add_untyped(typeid(T), path, std::make_shared<const T>(std::move(asset)))};
    }

    /// Makes the asset at `path` reload whenever one of `files` changes, appears or vanishes, or itself reloads for
    /// this reason. Replaces its earlier list. The files need not be loaded or exist, and cycles are harmless.
    void set_dependencies(std::string_view path, std::span<const std::string> files);

    /// Reads every tracked file, and reloads those whose content differs and all that depends on them, each once.
    /// Returns their paths, in order.
    std::vector<std::string> reload_changed_assets();

    /// The same, but reads only `paths`. Those that are not tracked are passed over.
    std::vector<std::string> reload_changed_assets(std::span<const std::string> paths);

    /// Rises whenever the version of any asset does, so one comparison a frame tells that nothing changed.
    [[nodiscard]] std::uint64_t revision() const;

    /// Every file that was loaded or depended on, whether or not it exists. The list only grows, at its end.
    [[nodiscard]] std::span<const std::string> tracked_files() const;

    /// Whether the two are the same server.
    bool operator==(const AssetServer&) const = default;

private:
    using Slot = std::shared_ptr<const detail::AssetSlot>;

    void add_untyped_loader(std::type_index type, std::shared_ptr<UntypedAssetLoader> loader);
    Slot load_untyped(std::type_index type, const UntypedAssetRef& reference);
    Slot add_untyped(std::type_index type, std::string_view path, std::shared_ptr<const void> asset);

    class Cache;
    std::shared_ptr<Cache> cache_;
};

} // namespace troupe
