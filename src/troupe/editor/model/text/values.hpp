#pragma once

#include "troupe/reflect/type_info.hpp"

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace troupe::editor::model {

/// Equality in which the order of a map's keys does not count, as merging props changes that.
[[nodiscard]] bool is_alike(const ron::Value& a, const ron::Value& b);
[[nodiscard]] bool is_alike(const TypeInfo& type, const void* a, const void* b);

/// The least that must be merged into `baseline` to give `wanted`. A null baseline is a default.
[[nodiscard]] ron::Value difference(const TypeInfo& type, const void* baseline, const void* wanted, bool writes_points);

/// With `1` for each `1.0`, which a float field reads alike.
[[nodiscard]] ron::Value without_points(ron::Value value);

/// Without any number of `Some(...)`.
[[nodiscard]] const ron::Value& unwrapped(const ron::Value& value);
/// A struct or a map.
[[nodiscard]] bool is_keyed(const ron::Value& value);
/// That of the entry which `find` gives.
[[nodiscard]] std::optional<std::size_t> index_of_key(const ron::Value& group, std::string_view key);

/// One step of a path through a value: an item or entry of a group.
struct PathStep {
    const ron::Value* group = nullptr;
    std::size_t index = 0;

    [[nodiscard]] const ron::Value& value() const;
};

/// Follows a path of `TypeInfo::get` through a value as it is written. Nothing if the value does not give that part.
[[nodiscard]] std::optional<std::vector<PathStep>> follow_path(const ron::Value& value, std::string_view path);
/// False unless the path ends at a key of a struct or map.
bool erase_at_path(ron::Value& value, std::string_view path);

} // namespace troupe::editor::model
