#pragma once

// Finding the asset references in written values, and testing them.

#include "troupe/assets/asset_database.hpp"
#include "troupe/base/function_ref.hpp"
#include "troupe/ron/value.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace troupe {

struct TypeInfo;

/// Follows a value down its type to the references in it. A part that does not fit the type is passed over.
void for_each_reference(const TypeInfo& type, const ron::Value& value,
                        FunctionRef<void(const ron::Value& reference, AssetKind kind)> visit);

/// Where the file that a written reference names is now. Empty if it names none, or is no reference.
[[nodiscard]] std::string referenced_path(AssetDatabase& database, const ron::Value& reference);

/// Why `path` names no file of the project, with the nearest that it has. The error has no place yet.
[[nodiscard]] std::optional<Diagnostic> fault_of_path(const AssetDatabase& database, std::string_view path);

} // namespace troupe
