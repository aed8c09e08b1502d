// The keyboard, the mouse and the input map.

#include "troupe/api/commands.hpp"
#include "troupe/api/declarations.hpp"
#include "troupe/api/game_state.hpp"

#include <format>
#include <utility>

namespace troupe::api {
namespace {

using Device = InputButton::Device;
using Aspect = bool Input::State::*;

void declare_keys(ScriptApi& api, std::string_view aspect_name, Aspect aspect, std::string_view meaning) {
    const auto is_key = [aspect](const GameContext& game, std::string_view name) {
        const std::optional<InputButton> key = InputButton::named(Device::Keyboard, name);
        return key && need<Input>(game).state(*key, period_of(game)).*aspect;
    };
    const std::string function = std::format("is_key_{}", aspect_name);
    api.function(function, {"key:key"}, std::format("Whether a key, such as `KeyW` or `Space`, {}.", meaning), is_key);
    api.function(function, {"state", "key:key"}, ignores_state, taking_state<std::string_view>(is_key));

    api.global(std::format("_keys_{}", aspect_name),
               std::format("Maps the name of each key that {} to `true`.", meaning), [aspect](const GameContext& game) {
                   const auto& input = need<Input>(game);
                   const Input::Since since = period_of(game);
                   ScriptValue::Map keys;
                   for (const InputButton key : InputButton::all_of(Device::Keyboard)) {
                       if (input.state(key, since).*aspect) keys.emplace(key.name(), true);
                   }
                   return keys;
               });
}

void declare_named_buttons(ScriptApi& api, std::string_view aspect_name, Aspect aspect, std::string_view meaning) {
    api.function(std::format("input_button_{}", aspect_name), {"name:input_button"},
                 std::format("Whether a button of the input map, such as `jump`, {}.", meaning),
                 [aspect](const GameContext& game, std::string_view name) {
                     const auto& input = need<Input>(game);
                     const auto found = input.map.buttons.find(name);
                     return found != input.map.buttons.end() && input.state(found->second, period_of(game)).*aspect;
                 });
}

template <class Declare>
void for_each_aspect(ScriptApi& api, Declare declare) {
    declare(api, "pressed", &Input::State::pressed, "is down");
    declare(api, "just_pressed", &Input::State::just_pressed, "went down since the last frame or fixed step");
    declare(api, "just_released", &Input::State::just_released, "came up since the last frame or fixed step");
}

InputVector named_tilt(const GameContext& game, std::string_view name) {
    const auto& input = need<Input>(game);
    const auto found = input.map.axes.find(name);
    return found != input.map.axes.end() ? input.tilt(found->second) : InputVector{};
}

void declare_axes(ScriptApi& api) {
    api.function("input_axis_1d", {"name:input_axis"},
                 "The x of an axis of the input map, from -1 to 1; 0 if there is none.",
                 [](const GameContext& game, std::string_view name) { return named_tilt(game, name).x; });
    api.function("input_axis_2d", {"name:input_axis"},
                 "The x and y of an axis of the input map, such as `move` or `look`; at most 1 long.",
                 [](const GameContext& game, std::string_view name) {
                     const InputVector tilt = named_tilt(game, name);
                     return std::pair{tilt.x, tilt.y};
                 });

    // These two are the keys alone, whatever the project makes of `move`.
    AxisBinding keys = InputMap::defaults().axes.at("move");
    keys.x = keys.y = std::nullopt;
    api.global("input_x", "WASD or the arrow keys as a vector of length 0 or 1: its x. D is positive.",
               [keys](const GameContext& game) { return need<Input>(game).tilt(keys).x; });
    api.global("input_y", "The y of that vector. W is positive.",
               [keys](const GameContext& game) { return need<Input>(game).tilt(keys).y; });
}

void declare_mouse_button(ScriptApi& api, InputButton button) {
    api.global(button.name(), std::format("Whether the {} button is down.", button.short_name()),
               [button](const GameContext& game) { return need<Input>(game).state(button).pressed; });
    api.global(
        std::format("{}_just_pressed", button.name()),
        std::format("Whether the {} button went down since the last frame or fixed step.", button.short_name()),
        [button](const GameContext& game) { return need<Input>(game).state(button, period_of(game)).just_pressed; });
}

void set_cursor_lock(CommandContext& context, bool locked) {
    queue_as(context, locked ? "lock_cursor" : "unlock_cursor", 0, [locked](App& app) {
        need<Input>(app).cursor_locked = locked;
        return Outcome{};
    });
}

void declare_mouse(ScriptApi& api) {
    api.global("mouse_x", "The pointer's distance from the left edge, in pixels.",
               [](const GameContext& game) { return need<Input>(game).mouse_position().x; });
    api.global("mouse_y", "Its distance from the top edge.",
               [](const GameContext& game) { return need<Input>(game).mouse_position().y; });
    api.global("mouse_delta_x", "How many pixels the mouse moved to the right since the last frame or fixed step.",
               [](const GameContext& game) { return need<Input>(game).mouse_motion(period_of(game)).x; });
    api.global("mouse_delta_y", "How many it moved down.",
               [](const GameContext& game) { return need<Input>(game).mouse_motion(period_of(game)).y; });
    api.global("mouse_scroll", "The wheel's steps in that time. Away from the player is positive.",
               [](const GameContext& game) { return need<Input>(game).scrolled(period_of(game)); });
    for (const std::string_view name : {"left", "right", "middle"}) {
        declare_mouse_button(api, InputButton::named(Device::Mouse, name).value());
    }
    api.function("lock_cursor", {}, "Captures and hides the pointer. The mouse then gives motion only.",
                 [](CommandContext& context) { set_cursor_lock(context, true); });
    api.function("unlock_cursor", {}, "Releases the pointer.",
                 [](CommandContext& context) { set_cursor_lock(context, false); });
}

} // namespace

void declare_input(ScriptApi& api) {
    api.section("Keyboard and input map");
    for_each_aspect(api, declare_keys);
    for_each_aspect(api, declare_named_buttons);
    declare_axes(api);
    api.section("Mouse");
    declare_mouse(api);
}

} // namespace troupe::api
