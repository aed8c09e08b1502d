#pragma once

#include "troupe/ron/value.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe {
struct Prefab;
} // namespace troupe

namespace troupe::editor::model {

enum class Layout : std::uint8_t {
    OneLine,
    /// A line for each item, if one line would be too long.
    Fitted,
    /// A line for each item, each of which is fitted.
    Tall,
};

/// The habits of a file, which new text follows.
struct TextStyle {
    std::string line_end = "\n";
    std::string indent = "    ";
    /// Whether it writes `(0.0, 1.0, 0.0)` rather than `(0, 1, 0)`.
    bool writes_points = false;

    [[nodiscard]] static TextStyle of(std::string_view text);

    /// `margin` is the indentation of the line on which the value starts.
    [[nodiscard]] std::string spell(const ron::Value& value, Layout layout, std::string_view margin = {}) const;
    /// An entity, as a scene file has it. Unless it is on one line, so is each of its components.
    [[nodiscard]] std::string spell(const Prefab& entity, Layout layout, std::string_view margin = {}) const;
    [[nodiscard]] std::string with_line_ends(std::string_view text) const;
};

} // namespace troupe::editor::model
