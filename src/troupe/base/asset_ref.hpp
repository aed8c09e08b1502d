#pragma once

#include "troupe/base/asset_handle.hpp"
#include "troupe/base/shared_const.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace troupe {

class AssetServer;

/// The part of an `AssetRef` that does not depend on the asset's type. Immutable, and copies share their data.
class UntypedAssetRef {
public:
    UntypedAssetRef() = default;
    explicit UntypedAssetRef(std::string path, std::string uid = {});

    /// Whether it refers to nothing, as it does by default.
    [[nodiscard]] bool empty() const { return !target_; }

    /// From the project root, as the author wrote it.
    [[nodiscard]] std::string_view path() const { return target_ ? target_->path : std::string_view{}; }

    /// What the file's `.meta` says, or empty. It wins over the path, so the reference follows a moved file.
    [[nodiscard]] std::string_view uid() const { return target_ ? target_->uid : std::string_view{}; }

    /// Whether it was made by `from_memory`.
    [[nodiscard]] bool in_memory() const { return target_ && target_->slot; }

    /// Equal for a reference and its copies, so a cache that holds a copy can skip the look-up by path.
    [[nodiscard]] const void* identity() const { return target_.get(); }

    bool operator==(const UntypedAssetRef& other) const;

protected:
    UntypedAssetRef(std::string name, std::shared_ptr<const void> asset);

private:
    friend AssetServer;

    struct Target {
        std::string path;
        std::string uid;
        /// Set only for an asset made in memory.
        std::shared_ptr<const detail::AssetSlot> slot;

        bool operator==(const Target&) const = default;
    };

    detail::SharedConst<Target> target_;
};

/// Names an asset from a component; `AssetServer::load` turns it into a handle. In RON it is `"path"` or
/// `(path: "path", uid: "uid")`.
template <class T>
class AssetRef : public UntypedAssetRef {
public:
    AssetRef() = default;
    AssetRef(std::string path, std::string uid = {}) : UntypedAssetRef(std::move(path), std::move(uid)) {}
    AssetRef(const char* path) : UntypedAssetRef(path) {}
    AssetRef(const AssetHandle<T>& handle) : UntypedAssetRef(handle.path()) {}

    /// Refers to an asset that has no file and never changes. Only `name` is written to RON; for an asset that can
    /// be replaced, or named in RON, use `AssetServer::add`.
    [[nodiscard]] static AssetRef from_memory(std::string name, T asset) {
        return AssetRef{std::move(name), std::make_shared<const T>(std::move(asset))};
    }

private:
    AssetRef(std::string name, std::shared_ptr<const T> asset) : UntypedAssetRef(std::move(name), std::move(asset)) {}
};

} // namespace troupe
