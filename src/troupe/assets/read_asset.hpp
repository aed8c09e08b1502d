#pragma once

#include "troupe/assets/asset_server.hpp"
#include "troupe/ron/value.hpp"

namespace troupe {

[[nodiscard]] std::expected<UntypedAssetRef, std::string> parse_asset_ref(const ron::Value& value);

/// Where the file that a reference names is now: the one with its uid, or else the one at its path.
[[nodiscard]] std::string current_path(AssetDatabase& database, const UntypedAssetRef& reference);

/// The error for a path that names no file of the project, with the nearest real file as its hint.
[[nodiscard]] Diagnostic file_not_found(const AssetDatabase& database, const std::string& path);

/// The bytes of a file of the project.
[[nodiscard]] std::expected<std::string, Diagnostic> read_asset(const AssetDatabase& database, std::string_view path,
                                                                FileSizeLimit limit);

} // namespace troupe
