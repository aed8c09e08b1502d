#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/ron/value.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace troupe {

/// A uid is opaque text. An integer stands for its digits.
[[nodiscard]] std::optional<std::string> as_uid(const ron::Value& value);

[[nodiscard]] bool is_meta(std::string_view path);

/// The uid in the `.meta` file beside `asset`. Empty if there is none or it is damaged: the path then serves alone.
[[nodiscard]] std::string read_uid(const std::filesystem::path& root, std::string_view asset);

/// Why each `.meta` file below `root` that was meant to give a uid gives none, as warnings, in order of path.
[[nodiscard]] Diagnostics find_meta_faults(const std::filesystem::path& root);

} // namespace troupe
