#pragma once

#include "troupe/reflect/type_info.hpp"

#include <expected>
#include <string_view>

namespace troupe::script {

/// The type at `path` in any value of `owner`, or null where that depends on the value. Fails if no value has such a
/// part, or if `is_written` and the part is read-only.
[[nodiscard]] std::expected<const TypeInfo*, ReadProblem> type_of_field(const TypeInfo& owner, std::string_view path,
                                                                        bool is_written);

} // namespace troupe::script
