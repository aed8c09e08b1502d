#pragma once

#include "troupe/editor/inspector/controls.hpp"
#include "troupe/ron/value.hpp"

#include <optional>

namespace troupe::editor {

struct ValueEdit {
    std::optional<ron::Value> value;
    bool wants_reset = false;
};

/// The rows for a value that has no declared type, with controls chosen by its form: `{x, y, z}` is a vector,
/// `{r, g, b}` and `"#rrggbb"` are colours, `{min, max, value}` is a slider and `{options, value}` a drop-down. Of the
/// last two, an edit gives only the value. `has_integers` is false for a language whose numbers are all alike.
[[nodiscard]] ValueEdit edit_value(const ui::RowLabel& label, const ron::Value& value, bool has_integers = true);

/// The same, to read only, and more compact.
void show_value(std::string_view name, const ron::Value& value);

} // namespace troupe::editor
