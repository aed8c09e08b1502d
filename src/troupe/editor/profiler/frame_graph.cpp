#include "troupe/editor/profiler/frame_graph.hpp"

#include "troupe/editor/ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <optional>

namespace troupe::editor {
namespace {

/// At 60 frames a second.
constexpr double frame_budget = 1000.0 / 60;
/// A frame that keeps up with the display still varies a little.
constexpr double late_frame = frame_budget * 1.25;

constexpr ImU32 whole_frame_color = IM_COL32(84, 92, 110, 255);
constexpr ImU32 late_frame_color = IM_COL32(168, 134, 70, 255);

/// In steps, so that the graph does not breathe, and ignoring the rare spike, which would flatten the rest.
double graph_ceiling(double percentile_99) {
    double ceiling = frame_budget * 1.5;
    while (ceiling < percentile_99) ceiling *= 2;
    return ceiling;
}

/// Gives the width that it took.
float paint_legend_entry(ImRect area, std::string_view name, ImU32 color, Profile::Spread spread) {
    const float middle = std::floor(area.GetCenter().y);
    ImGui::GetWindowDrawList()->AddRectFilled({area.Min.x, middle - px(4)}, {area.Min.x + px(9), middle + px(5)}, color,
                                              px(2));
    ui::mark(name, area.Min, area.Max);
    float x = area.Min.x + px(15);
    const auto paint = [&](std::string_view text, ImU32 ink, float least_width) {
        ui::paint_text({x, area.Min.y}, area.Max, text, ink);
        x += std::max(ui::text_width(text) + px(5), px(least_width));
    };
    paint(name, palette::text, 80);
    paint("median", palette::faint, 0);
    paint(milliseconds_text(spread.median), palette::text, 66);
    paint("99%", palette::faint, 0);
    paint(milliseconds_text(spread.percentile_99), palette::text, 66);
    return x - area.Min.x;
}

/// Gives the height that it took.
float paint_legend(const Profile& profile, ImRect area) {
    const ImVec2 line{area.GetWidth(), px(21)};
    const float width = paint_legend_entry({area.Min, area.Min + line}, "Whole frame", whole_frame_color,
                                           profile.spread_of(&Profile::Frame::whole));
    const bool is_stacked = line.x < px(590);
    const ImVec2 second = area.Min + (is_stacked ? ImVec2{0, line.y} : ImVec2{width + px(4), 0});
    paint_legend_entry({second, {area.Max.x, second.y + line.y}}, "Game step", palette::accent,
                       profile.spread_of(&Profile::Frame::step));
    return second.y + line.y + px(3) - area.Min.y;
}

void paint_level(ImRect plot, float y, double time, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto dashes = static_cast<int>(plot.GetWidth() / px(8));
    for (int dash = 0; dash < dashes; ++dash) {
        const float x = plot.Min.x + (static_cast<float>(dash) * px(8));
        list.AddRectFilled({x, y}, {x + px(5), y + px(1)}, with_alpha(color, 0.7F));
    }
    const std::string text = milliseconds_text(time);
    const ImRect label{{plot.Max.x + px(6), y - px(8)}, {plot.Max.x + px(6) + ui::text_width(text), y + px(8)}};
    ui::paint_text(label.Min, label.Max, text, color);
    ui::mark(text, label.Min, label.Max);
}

void show_frame_tooltip(std::uint64_t number, Profile::Frame frame) {
    if (!ImGui::BeginTooltip()) return;
    ui::label(std::format("Frame {}", number), palette::dim);
    ui::label("Whole frame  " + milliseconds_text(frame.whole));
    ui::label("Game step  " + milliseconds_text(frame.step));
    ImGui::EndTooltip();
}

void paint_frame_bars(const Profile& profile, ImRect plot, bool is_hovered) {
    const double ceiling = graph_ceiling(profile.spread_of(&Profile::Frame::whole).percentile_99);
    const auto y_of = [&](double time) {
        return plot.Max.y - std::ceil(static_cast<float>(std::min(time / ceiling, 1.0)) * plot.GetHeight());
    };
    const std::size_t count = profile.frames().size();
    const auto x_of = [&](std::size_t index) {
        return std::round(plot.Max.x - (static_cast<float>(count - index) * plot.GetWidth() / Profile::frames_kept));
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::optional<std::size_t> pointed_at;
    for (std::size_t index = 0; index < count; ++index) {
        const Profile::Frame& frame = profile.frames()[index];
        const float left = x_of(index);
        const ImVec2 foot{std::max(x_of(index + 1), left + 1), plot.Max.y};
        list.AddRectFilled({left, y_of(frame.whole)}, foot,
                           frame.whole > late_frame ? late_frame_color : whole_frame_color);
        list.AddRectFilled({left, y_of(frame.step)}, foot, palette::accent);
        if (is_hovered && ImGui::IsMouseHoveringRect({left, plot.Min.y}, foot)) pointed_at = index;
    }
    paint_level(plot, y_of(frame_budget), frame_budget, palette::good);
    if (y_of(frame_budget) - plot.Min.y > px(22)) {
        ui::paint_text({plot.Max.x + px(6), plot.Min.y - px(3)}, {plot.Max.x + px(70), plot.Min.y + px(13)},
                       milliseconds_text(ceiling), palette::faint);
    }
    if (!pointed_at) return;
    list.AddRectFilled({x_of(*pointed_at), plot.Min.y}, {x_of(*pointed_at) + px(2), plot.Max.y},
                       with_alpha(palette::text, 0.5F));
    show_frame_tooltip(profile.frame_count() - count + *pointed_at + 1, profile.frames()[*pointed_at]);
}

} // namespace

std::string milliseconds_text(double time) {
    return std::format("{:.{}f} ms", time, time >= 100 ? 0 : time >= 10 ? 1 : time >= 1 ? 2 : 3);
}

void draw_frame_graph(const Profile& profile, ImVec2 size) {
    ImGui::InvisibleButton("graph", ImMax(size, {1, 1}));
    const bool is_hovered = ImGui::IsItemHovered();
    const ImRect area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    const ui::Scope scope{"Graph"};
    const ui::UseFont small{ui::Face::Regular, 0.875F};
    const ImRect plot{area.Min + ImVec2{0, paint_legend(profile, area)}, area.Max - ImVec2{px(54), 0}};
    if (plot.GetHeight() < px(12) || plot.GetWidth() < px(12)) return;
    ImGui::GetWindowDrawList()->AddRectFilled(plot.Min, plot.Max, palette::field, px(3));
    ui::mark("Plot", plot.Min, plot.Max);
    paint_frame_bars(profile, plot, is_hovered);
}

} // namespace troupe::editor
