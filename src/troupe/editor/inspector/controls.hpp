#pragma once

// The inspector's rows, and the controls for single values. Each control takes the width of the next item, is named
// `name` for `Landmarks`, and gives the new value in a frame in which the user changed it.

#include "troupe/base/math.hpp"
#include "troupe/world/components.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace troupe::editor::ui {

struct RowLabel {
    std::string_view text;
    /// For `Landmarks`, and as its id.
    std::string_view name;
    std::string_view hint;
    /// The file gives this value, so the label is brighter and offers to take it back.
    bool is_written = false;
    /// Kept free at the right end, in buttons.
    int buttons = 0;
};

/// Draws the label, and leaves the cursor and the item width ready for a control. True if the user asked for the
/// default back.
bool begin_row(const RowLabel& label);
/// The same for a row that has others under it, with a summary in place of a control. True if those are to be drawn.
bool fold_row(const RowLabel& label, std::string_view summary, bool starts_open);
/// For the room that `RowLabel::buttons` kept.
bool row_button(const char* icon, std::string_view label, bool enabled = true);
void subheading(std::string_view text);

struct NumberRange {
    /// How far a drag of one pixel goes; 0 suits it to the number's size.
    double speed = 0;
    /// With both, it is a slider.
    std::optional<double> least;
    std::optional<double> most;
    double step = 0;
};
[[nodiscard]] std::optional<double> number_control(std::string_view name, double value, const NumberRange& range = {});
[[nodiscard]] std::optional<std::int64_t> integer_control(std::string_view name, std::int64_t value,
                                                          std::int64_t least = INT64_MIN,
                                                          std::int64_t most = INT64_MAX);
/// Gives the text once the user has finished.
[[nodiscard]] std::optional<std::string> text_control(std::string_view name, std::string_view value,
                                                      const char* hint = "");

struct PartChange {
    std::size_t index = 0;
    double value = 0;
};
/// For up to four numbers, named `name.x` and so on.
[[nodiscard]] std::optional<PartChange> vector_control(std::string_view name, std::span<const double> parts,
                                                       double speed = 0.02);
/// In Euler degrees, as scripts have them.
[[nodiscard]] std::optional<Quat> rotation_control(std::string_view name, Quat value);
[[nodiscard]] std::optional<Color> color_control(std::string_view name, Color value, bool has_alpha);
[[nodiscard]] std::optional<std::size_t> option_control(std::string_view name, std::string_view shown,
                                                        std::span<const std::string> options);

} // namespace troupe::editor::ui
