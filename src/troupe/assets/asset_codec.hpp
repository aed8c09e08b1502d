#pragma once

#include "troupe/assets/asset_database.hpp"
#include "troupe/base/asset_ref.hpp"
#include "troupe/reflect/type_registry.hpp"

#include <expected>
#include <functional>
#include <optional>
#include <string>

namespace troupe {

namespace detail {

using AssetRefReader = std::function<std::expected<void, std::string>(UntypedAssetRef&, const ron::Value&)>;

/// The references that one reader makes from the same text share their data.
[[nodiscard]] AssetRefReader make_asset_ref_reader();
void write_asset_ref(const UntypedAssetRef& reference, ron::Visitor& visitor);
[[nodiscard]] std::string asset_ref_type_name(AssetKind kind);

} // namespace detail

/// Lets components have fields of type `AssetRef<T>`, which name assets of this `kind`.
template <class T>
void describe_asset_ref(TypeRegistry& types, AssetKind kind) {
    types.describe<AssetRef<T>>(detail::asset_ref_type_name(kind))
        .codec(detail::make_asset_ref_reader(), detail::write_asset_ref);
}

/// The kind that `describe_asset_ref` gave a type; nothing for any other type.
[[nodiscard]] std::optional<AssetKind> referenced_kind(const TypeInfo& type);

} // namespace troupe
