#include "troupe/api/commands.hpp"
#include "troupe/api/declarations.hpp"
#include "troupe/api/game_state.hpp"
#include "troupe/world/overlay.hpp"

#include <cmath>
#include <format>
#include <utility>

namespace troupe::api {
namespace {

/// Only the first that is left out is logged: a crowd would repeat the warning in every frame.
template <class Drawn>
Outcome draw_over(App& app, const Drawn& drawn) {
    auto& overlay = need<Overlay>(app);
    if (overlay.draw(drawn) || overlay.left_out() > 1) return {};
    return std::unexpected{std::format("a frame shows at most {} texts, {} bytes of text and {} lines; the rest are "
                                       "left out, with no further warning",
                                       Overlay::max_texts, Overlay::max_text_bytes, Overlay::max_lines)};
}

void draw_text(CommandContext& context, ScriptName text, float x, float y, std::optional<float> size) {
    const std::size_t held_bytes = text.text.size();
    Overlay::Text wanted{std::move(text.text), x, y, size.value_or(Overlay::Text{}.size)};
    queue_as(context, "draw_text", held_bytes, [drawn = std::move(wanted)](App& app) -> Outcome {
        if (!is_finite(Vec3{drawn.x, drawn.y, drawn.size})) return not_finite("a place or size");
        return draw_over(app, drawn);
    });
}

void draw_line(CommandContext& context, Vec3 from, Vec3 to, std::optional<double> seconds) {
    queue_as(context, "draw_line", 0, [line = Overlay::Line{from, to, seconds.value_or(0)}](App& app) -> Outcome {
        if (!is_finite(line.from) || !is_finite(line.to) || std::isnan(line.seconds)) return not_finite("a line");
        return draw_over(app, line);
    });
}

} // namespace

void declare_drawing(ScriptApi& api) {
    api.section("Text and lines");
    api.function("draw_text", {"text", "x", "y", "size=24"},
                 "Text over the game for this frame, in pixels from the top left of the project's resolution.",
                 draw_text);
    api.function("draw_line", {"from", "to", "secs=0"},
                 "A red line in world space, for that long; 0 means this frame alone.", draw_line);
    api.global("project_width", "The width of the project's resolution, in pixels.",
               [](const GameContext& game) -> double { return need<Resolution>(game).width; });
    api.global("project_height", "Its height.",
               [](const GameContext& game) -> double { return need<Resolution>(game).height; });
}

} // namespace troupe::api
