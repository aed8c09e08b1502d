#include "troupe/editor/profiler/profiler_panel.hpp"

#include "troupe/editor/actions/open_place.hpp"
#include "troupe/editor/profiler/frame_graph.hpp"
#include "troupe/editor/profiler/game_stats.hpp"
#include "troupe/editor/profiler/script_table.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

namespace troupe::editor {

ProfilerPanel::ProfilerPanel(Context& context)
    : context_(context), play_watch_(context.workspace.on_app_ending([this](App& game) {
          record(game, false);
          has_play_ended_ = true;
      })) {}

bool ProfilerPanel::update() {
    const PlayState state = context_.workspace.play_state();
    if (state != PlayState::Stopped) record(context_.workspace.app(), state == PlayState::Playing);
    return false;
}

void ProfilerPanel::record(App& game, bool is_running_on) {
    if (std::exchange(has_play_ended_, false)) profile_ = {};
    const auto now = std::chrono::steady_clock::now();
    const auto before = std::exchange(last_frame_, is_running_on ? std::optional{now} : std::nullopt);
    if (game.time().frame > profile_.frame_count()) {
        const double step = context_.workspace.step_seconds() * 1000;
        const double whole = std::chrono::duration<double, std::milli>(now - before.value_or(now)).count();
        profile_.add(game.time().frame, {.whole = std::max(whole, step), .step = step});
    }
    if (profile_.has_unsampled_frames() && (profile_.is_sample_due() || !is_running_on)) {
        profile_.sample(script_stats_of(game));
    }
}

void ProfilerPanel::draw_tools() {
    if (profile_.frames().empty()) return;
    const ui::UseFont small{ui::Face::Regular, 0.9F};
    double total = 0;
    for (const Profile::ScriptRow& script : profile_.scripts()) total += script.time;
    const std::string text =
        std::format("{}Scripts {}", has_play_ended_ ? "Last Play  ·  " : "", milliseconds_text(total));
    const float width = ui::text_width(text) + px(6);
    ui::align_right(width);
    ImGui::Dummy({width, px(24)});
    ui::paint_text(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), text, palette::dim);
    ui::mark(has_play_ended_ ? "Last Play" : "Total");
    ui::tooltip("The updates of all scripts in one frame, summed over the threads");
}

void ProfilerPanel::draw() {
    if (profile_.frames().empty()) return ui::placeholder(icon::activity, "Press Play to see where the time goes");
    const ImVec2 start = ImGui::GetCursorPos();
    const ImVec2 room = ImGui::GetWindowSize() - start;
    const ImVec2 margin{px(10), px(6)};
    const bool is_side_by_side = room.x > px(1000) && room.y < px(400);
    ImVec2 graph{room.x, std::clamp(std::floor(room.y * 0.46F), px(56), px(240))};
    if (is_side_by_side) graph = {std::floor(room.x * 0.38F), room.y};
    if (profile_.scripts().empty()) graph = room;
    ImGui::SetCursorPos(start + margin);
    draw_frame_graph(profile_, graph - (margin * 2));
    if (profile_.scripts().empty()) return;

    const ImVec2 taken = is_side_by_side ? ImVec2{graph.x, margin.y} : ImVec2{0, graph.y};
    ImGui::SetCursorPos(start + taken);
    if (const Profile::ScriptRow* opened = draw_script_table(profile_.scripts(), room - taken - ImVec2{0, px(4)})) {
        open_place(context_, opened->file, opened->line, opened->node);
    }
}

} // namespace troupe::editor
