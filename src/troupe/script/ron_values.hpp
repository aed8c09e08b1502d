#pragma once

#include "troupe/ron/value.hpp"
#include "troupe/script/script_value.hpp"

namespace troupe {
struct TypeInfo;
} // namespace troupe

namespace troupe::script {

/// A tuple of three numbers is a `Vec3`, and what has a name before it a map from that name.
[[nodiscard]] ScriptValue value_of_ron(const ron::Value& value);

/// The RON for `type` to read `value` from; `type` is null where nothing is declared. What does not suit the type is
/// passed on as it is, for the reader to refuse.
[[nodiscard]] ron::Value ron_of_value(const ScriptValue& value, const TypeInfo* type);

} // namespace troupe::script
