#pragma once

// The format of saved data: `(version: 1, values: {"key": value})`.

#include "troupe/base/source_file.hpp"
#include "troupe/script/script_value.hpp"

#include <cstddef>
#include <expected>
#include <string>

namespace troupe::api {

/// A deeper one could not be read back.
inline constexpr std::size_t deepest_saved_value = 1'000;

[[nodiscard]] bool nests_too_deeply_to_save(const ScriptValue& value);

/// Text that reads back as the same values, of the same kinds, in any locale. Each key has a line.
[[nodiscard]] std::string saved_file_text(const ScriptValue::Map& values);

/// Anything that it does not know is an error, since writing the file again would lose it.
[[nodiscard]] std::expected<ScriptValue::Map, Diagnostic> parse_saved_file(const SourceFile& file);

} // namespace troupe::api
