#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/player/json_writer.hpp"
#include "troupe/ron/value.hpp"

#include <expected>
#include <string>

namespace troupe::control {

using player::JsonWriter;

/// An object with the members that `fill` writes, on one line and with no line break after it.
[[nodiscard]] std::string json_object(FunctionRef<void(JsonWriter&)> fill);
/// The same for a map or a list.
[[nodiscard]] std::string json_text(const ron::Value& value);
/// Adds a member to the text of an object that has some. Its value is JSON already.
[[nodiscard]] std::string with_member(std::string object, std::string_view key, std::string_view json);
void write_value(JsonWriter& json, const ron::Value& value);

[[nodiscard]] std::expected<ron::Value, Diagnostic> read_json(std::string text);
/// A member of an object, or `None`.
[[nodiscard]] const ron::Value& member_of(const ron::Value& object, std::string_view key);

} // namespace troupe::control
