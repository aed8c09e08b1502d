#pragma once

#include <imgui_internal.h>

#include <cstdint>

namespace troupe::editor::nodes {

/// How much of a node is drawn. Ports and fields can be used only where they are.
enum class Detail : std::uint8_t { Blocks, Titles, Full };

/// The part of a sheet that is in sight, and where on the screen.
class Lens {
public:
    /// Once a frame. What is in the middle stays there.
    void set_screen(const ImRect& screen);
    [[nodiscard]] const ImRect& screen() const { return screen_; }

    [[nodiscard]] float zoom() const { return zoom_; }
    /// Pixels for each unit of the sheet.
    [[nodiscard]] float scale() const { return zoom_ * display_scale_; }
    [[nodiscard]] Detail detail() const;

    /// In whole pixels, so that edges are sharp and nothing shivers in a pan.
    [[nodiscard]] ImVec2 to_screen(ImVec2 point) const;
    [[nodiscard]] ImRect to_screen(const ImRect& area) const { return {to_screen(area.Min), to_screen(area.Max)}; }
    [[nodiscard]] ImVec2 to_sheet(ImVec2 pixel) const { return centre_ + ((pixel - screen_.GetCenter()) / scale()); }
    [[nodiscard]] ImRect in_sight() const { return {to_sheet(screen_.Min), to_sheet(screen_.Max)}; }

    void pan(ImVec2 pixels) { centre_ -= pixels / scale(); }
    /// What is at that pixel stays there.
    void zoom_to(float zoom, ImVec2 pixel);
    /// Shows it whole, at no more than full size; or its top left part, if that takes less than `least_zoom`.
    void frame(ImRect area, float least_zoom = 0);
    /// Pans no further than it takes to show it.
    void bring_into_sight(ImRect area);

private:
    ImRect screen_;
    ImVec2 centre_;
    float zoom_ = 1;
    float display_scale_ = 1;
};

} // namespace troupe::editor::nodes
