#pragma once

#include "troupe/base/diagnostic.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace troupe {

namespace detail {

/// What all handles to one asset share. It holds either a value or an error.
struct AssetSlot {
    std::string path;
    std::shared_ptr<const void> value;
    std::optional<Diagnostic> error;
    std::uint64_t version = 1;
};

} // namespace detail

/// An asset, or the reason why there is none. A reload changes what every handle to it sees. Handles may outlive
/// their server, and any thread may read one while the server is not being called.
template <class T>
class AssetHandle {
public:
    explicit AssetHandle(std::shared_ptr<const detail::AssetSlot> slot) : slot_(std::move(slot)) {}

    /// Null while there is an `error`. Valid until the next reload; `share` outlasts it.
    [[nodiscard]] const T* get() const { return static_cast<const T*>(slot_->value.get()); }
    [[nodiscard]] std::shared_ptr<const T> share() const { return std::static_pointer_cast<const T>(slot_->value); }
    [[nodiscard]] const T* operator->() const { return get(); }
    explicit operator bool() const { return get() != nullptr; }

    /// Null while there is an asset.
    [[nodiscard]] const Diagnostic* error() const { return slot_->error ? &*slot_->error : nullptr; }

    /// From the project root, with `/` between folders.
    [[nodiscard]] const std::string& path() const { return slot_->path; }

    /// Starts at 1, and rises by one whenever the asset, or a file that it depends on, changes.
    [[nodiscard]] std::uint64_t version() const { return slot_->version; }

    /// Equal for handles to the same asset and for no others, so it can key a table while a handle is held.
    [[nodiscard]] const void* identity() const { return slot_.get(); }

    bool operator==(const AssetHandle&) const = default;

private:
    std::shared_ptr<const detail::AssetSlot> slot_;
};

} // namespace troupe
