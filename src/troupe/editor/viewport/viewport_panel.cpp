#include "troupe/editor/viewport/viewport_panel.hpp"

#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/viewport/game_tab.hpp"
#include "troupe/editor/viewport/scene_tab.hpp"
#include "troupe/editor/viewport/toolbar.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <utility>

namespace troupe::editor {

struct ViewportPanel::State {
    State(Context& shared, Gpu& card) : context(shared), gpu(card), canvas(card) {}

    void forget(const App& app);
    void follow_play();
    void hold_pointer();
    void draw_header();
    void draw_game_status();

    Context& context;
    Gpu& gpu;
    Canvas canvas;
    /// The editor's world keeps its stage through Play, so that Stop need not load its meshes again.
    std::map<const App*, viewport::Stage> stages;
    viewport::RawInput input;
    viewport::SceneTab scene{context, input};
    viewport::GameTab game{context, input};

    viewport::Tool tool = viewport::Tool::Move;
    bool shows_game = false;
    bool showed_game_before_play = false;
    /// The playing world, and its state, when they were last looked at.
    const App* playing = nullptr;
    PlayState play_state = PlayState::Stopped;
    bool holds_pointer = false;
    std::shared_ptr<void> listener = context.workspace.on_app_ending([this](App& app) { forget(app); });
};

void ViewportPanel::State::forget(const App& app) {
    stages.erase(&app);
    scene.forget(app);
    if (playing != &app) return;
    playing = nullptr;
    play_state = PlayState::Stopped;
    shows_game = showed_game_before_play;
    game.end_game();
}

void ViewportPanel::State::follow_play() {
    // It is not drawn then, so nothing else would let go of the pointer.
    if (context.workspace.load_error() != nullptr) {
        scene.interrupt();
        game.set_focus(false);
    }
    const PlayState now = context.workspace.play_state();
    const PlayState before = std::exchange(play_state, now);
    if (now == before || now == PlayState::Stopped) return;
    if (before == PlayState::Stopped) {
        playing = &context.workspace.app();
        showed_game_before_play = std::exchange(shows_game, true);
        scene.interrupt();
        game.begin_game();
    }
    game.set_focus(shows_game && now == PlayState::Playing);
}

void ViewportPanel::State::hold_pointer() {
    const bool wanted = scene.is_flying() || game.wants_pointer();
    if (std::exchange(holds_pointer, wanted) != wanted) context.window.capture_pointer(wanted);
}

void ViewportPanel::State::draw_header() {
    ui::begin_header();
    if (ui::tab(icon::shapes, "Scene", !shows_game)) shows_game = false;
    if (ui::tab(icon::gamepad, "Game", shows_game)) {
        shows_game = true;
        game.set_focus(play_state == PlayState::Playing);
    }
    shows_game ? draw_game_status() : viewport::draw_toolbar(tool, context.preferences.viewport);
    ui::end_header();
}

void ViewportPanel::State::draw_game_status() {
    const auto [width, height] = context.workspace.project().resolution;
    std::string status = std::format("{} × {}", width, height);
    if (game.has_focus()) {
        status = "The game has the input. Shift+Esc gives it back";
    } else if (play_state != PlayState::Stopped) {
        status = "Click the game to give it the input";
    }
    ui::align_right(ui::text_width(status) + px(6));
    ImGui::AlignTextToFramePadding();
    ui::label(status, game.has_focus() ? palette::prefab : palette::dim);
}

ViewportPanel::ViewportPanel(Context& context, Gpu& gpu) : state_(std::make_unique<State>(context, gpu)) {}

ViewportPanel::~ViewportPanel() {
    state_->scene.interrupt();
    if (state_->holds_pointer) state_->context.window.capture_pointer(false);
}

bool ViewportPanel::give_to_game(const WindowEvent& event) {
    state_->follow_play();
    state_->input.hear(event);
    const bool is_taken = state_->game.take(event);
    state_->hold_pointer();
    return is_taken;
}

void ViewportPanel::withhold_from_game() {
    state_->game.set_focus(false);
    state_->hold_pointer();
}

void ViewportPanel::draw() {
    State& state = *state_;
    state.follow_play();
    state.draw_header();

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const auto pixels = [](float length) { return static_cast<std::uint32_t>(std::max(length, 1.0F)); };
    const GameArea area{{corner.x, corner.y}, {pixels(room.x), pixels(room.y)}};
    App& app = state.context.workspace.app();
    viewport::Stage& stage = state.stages.try_emplace(&app, state.gpu, app, state.canvas).first->second;

    ImGui::PushClipRect(corner, corner + room, true);
    if (state.shows_game) {
        state.game.draw(stage, area);
    } else {
        state.game.hide(area);
        if (!owns_keyboard()) viewport::take_toolbar_keys(state.tool, state.context.preferences.viewport);
        state.scene.draw(stage, area, state.tool);
    }
    ImGui::PopClipRect();
    state.hold_pointer();
}

void ViewportPanel::frame_selection() {
    state_->shows_game = false;
    state_->scene.frame_selection();
}

Vec3 ViewportPanel::spawn_point() {
    return state_->scene.spawn_point();
}

bool ViewportPanel::is_changing() const {
    const auto stage = state_->stages.find(&state_->context.workspace.app());
    if (state_->shows_game || stage == state_->stages.end()) return false;
    return state_->scene.is_gliding() || stage->second.guides.is_catching_up();
}

bool ViewportPanel::owns_keyboard() const {
    return state_->game.has_focus() || state_->scene.is_busy();
}

} // namespace troupe::editor
