#include "troupe/editor/viewport/game_tab.hpp"

#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/viewport/paint.hpp"
#include "troupe/render/scene_query.hpp"
#include "troupe/world/app.hpp"

#include <imgui_internal.h>

namespace troupe::editor::viewport {
namespace {

Picture picture_in(const GameArea& area, const View& view = {}) {
    return {view, {area.corner.x, area.corner.y}, area.size};
}

} // namespace

void GameTab::draw(Stage& stage, const GameArea& area) {
    area_ = area;
    // A menu or a question needs the pointer and the keys.
    is_clickable_ = !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (!is_clickable_) set_focus(false);
    // A text field would go on blinking, and never hear another key.
    if (has_focus_ && ImGui::GetIO().WantTextInput) ImGui::ClearActiveID();

    App& app = context_->workspace.app();
    const Picture whole = picture_in(area);
    const Picture picture = picture_in(area.fitted_to(resolution()), game_view(app));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImGui::Dummy(whole.extent());
    ui::mark("game view", picture.corner, picture.far_corner());
    list.AddRectFilled(whole.corner, whole.far_corner(), palette::letterbox);
    stage.show(picture, {});

    if (has_focus_) {
        const ImVec2 inset{px(2) / 2, px(2) / 2};
        list.AddRect(whole.corner + inset, whole.far_corner() - inset, palette::accent, 0, px(2));
    }
    if (!active_camera(app.scene())) {
        const ui::UseFont font{ui::Face::Regular, 0.85F};
        paint_caption(picture, {picture.corner.x, picture.far_corner().y}, {0, 1},
                      "The scene has no active camera, so this is an overview", palette::dim);
    }
}

void GameTab::hide(const GameArea& area) {
    area_ = area;
    set_focus(false);
    is_clickable_ = false;
}

bool GameTab::take(const WindowEvent& event) {
    if (const auto* plugged = std::get_if<window_event::PadPlugged>(&event)) {
        if (plugged->pad < pads_.size()) pads_[plugged->pad] = plugged->connected;
        feed(event);
        return false;
    }
    const auto* button = std::get_if<window_event::Button>(&event);
    if (button != nullptr && button->down) return take_press(*button);
    if (!has_focus_) return false;

    feed(event);
    // The editor must know where a free pointer is, for the click that takes the focus back.
    if (std::holds_alternative<window_event::PointerMoved>(event)) return wants_pointer();
    if (std::holds_alternative<window_event::Wheel>(event)) return true;
    return std::holds_alternative<window_event::Text>(event) || std::holds_alternative<window_event::PadAxis>(event);
}

bool GameTab::take_press(const window_event::Button& press) {
    if (press.button.device() == InputButton::Device::Mouse && !wants_pointer()) {
        set_focus((has_focus_ || is_clickable_) && picture_in(area_).contains(input_->pointer()));
    }
    if (!has_focus_) return false;
    if (press.button.name() == "Escape" && input_->is_shift_down()) {
        set_focus(false);
    } else {
        feed(press);
    }
    return true;
}

void GameTab::begin_game() {
    for (std::size_t pad = 0; pad < pads_.size(); ++pad) {
        if (pads_[pad]) feed(window_event::PadPlugged{.pad = pad});
    }
}

void GameTab::set_focus(bool focused) {
    focused = focused && game_input() != nullptr;
    if (std::exchange(has_focus_, focused) == focused) return;
    feed(window_event::Focus{.gained = focused});
    const ImVec2 pointer = input_->pointer();
    if (focused && picture_in(area_).contains(pointer)) feed(window_event::PointerMoved{pointer.x, pointer.y});
}

bool GameTab::wants_pointer() const {
    return has_focus_ && context_->workspace.play_state() == PlayState::Playing && game_input()->cursor_locked;
}

Input* GameTab::game_input() const {
    Workspace& workspace = context_->workspace;
    return workspace.play_state() == PlayState::Stopped ? nullptr : workspace.app().resource<Input>();
}

Resolution GameTab::resolution() const {
    const auto [width, height] = context_->workspace.project().resolution;
    return {width, height};
}

void GameTab::feed(const WindowEvent& event) const {
    if (Input* input = game_input()) feed_input(*input, event, area_.fitted_to(resolution()), resolution());
}

} // namespace troupe::editor::viewport
