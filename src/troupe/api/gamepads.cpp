#include "troupe/api/declarations.hpp"
#include "troupe/api/game_state.hpp"

#include <format>
#include <utility>
#include <vector>

namespace troupe::api {
namespace {

constexpr auto on_gamepad = InputButton::Device::Gamepad;

/// A slot that cannot exist reads as an empty one.
std::size_t pad_slot(std::int64_t pad) {
    return pad < 0 || std::cmp_greater(pad, Input::max_gamepads) ? Input::max_gamepads : static_cast<std::size_t>(pad);
}

ScriptValue describe_pad(const Input& input, Input::Since since, std::size_t pad) {
    ScriptValue::Map buttons;
    ScriptValue::Map just_pressed;
    for (const InputButton button : InputButton::all_of(on_gamepad)) {
        const Input::State state = input.state(button, since, pad);
        buttons.emplace(button.short_name(), state.pressed);
        just_pressed.emplace(button.short_name(), state.just_pressed);
    }
    ScriptValue::Map fields{{"id", pad}, {"buttons", std::move(buttons)}, {"just_pressed", std::move(just_pressed)}};
    for (std::uint8_t index = 0; index < gamepad_axis_count; ++index) {
        fields.emplace(short_name_of(GamepadAxis{index}), input.axis(GamepadAxis{index}, pad));
    }
    return fields;
}

std::vector<ScriptValue> describe_pads(const GameContext& game) {
    const auto& input = need<Input>(game);
    std::vector<ScriptValue> pads;
    for (std::size_t pad = 0; pad < Input::max_gamepads; ++pad) {
        if (input.is_connected(pad)) pads.push_back(describe_pad(input, period_of(game), pad));
    }
    return pads;
}

void declare_stick(ScriptApi& api, std::string_view side, GamepadAxis x, GamepadAxis y) {
    const auto stick = [x, y](const GameContext& game, std::int64_t pad) {
        const auto& input = need<Input>(game);
        return std::pair{input.axis(x, pad_slot(pad)), input.axis(y, pad_slot(pad))};
    };
    const std::string name = std::format("gamepad_{}_stick", side);
    api.function(name, {"pad"}, std::format("The x and y of a pad's {} stick.", side), stick);
    api.function(name, {"state", "pad"}, ignores_state, taking_state<std::int64_t>(stick));
}

void declare_pad_button(ScriptApi& api, std::string_view name, bool Input::State::* aspect,
                        std::string_view documentation) {
    const auto read = [aspect](const GameContext& game, std::int64_t pad, std::string_view button_name) {
        const std::optional<InputButton> button = InputButton::named(on_gamepad, button_name);
        return button && need<Input>(game).state(*button, period_of(game), pad_slot(pad)).*aspect;
    };
    api.function(name, {"pad", "button:gamepad_button"}, documentation, read);
    api.function(name, {"state", "pad", "button:gamepad_button"}, ignores_state,
                 taking_state<std::int64_t, std::string_view>(read));
}

void declare_first_pad(ScriptApi& api) {
    for (std::uint8_t index = 0; index < gamepad_axis_count; ++index) {
        const GamepadAxis axis{index};
        const std::string_view range = axis < GamepadAxis::LeftTrigger ? "from -1 to 1" : "from 0 to 1";
        api.global(name_of(axis), std::format("`{}` of the first connected pad, {}.", short_name_of(axis), range),
                   [axis](const GameContext& game) {
                       const auto& input = need<Input>(game);
                       return input.axis(axis, input.first_gamepad());
                   });
    }
    for (const InputButton button : InputButton::all_of(on_gamepad)) {
        api.global(button.name(), std::format("Whether `{}` is down on the first connected pad.", button.short_name()),
                   [button](const GameContext& game) {
                       const auto& input = need<Input>(game);
                       return input.state(button, Input::Since::LastFrame, input.first_gamepad()).pressed;
                   });
    }
}

} // namespace

void declare_gamepads(ScriptApi& api) {
    api.section("Gamepads");
    const auto count = [](const GameContext& game) { return need<Input>(game).gamepad_count(); };
    api.function("gamepad_count", {}, "How many pads are connected.", count);
    api.function("gamepad_count", {"state"}, ignores_state, taking_state<>(count));
    api.global("gamepad_count", "How many pads are connected. In Lua this name is the function.", count);

    const auto connected = [](const GameContext& game, std::int64_t pad) {
        return need<Input>(game).is_connected(pad_slot(pad));
    };
    api.function("gamepad_connected", {"pad"},
                 "Whether a pad is in that slot. Slots count from 0, and a pad keeps its own.", connected);
    api.function("gamepad_connected", {"state", "pad"}, ignores_state, taking_state<std::int64_t>(connected));

    const auto axis_value = [](const GameContext& game, std::int64_t pad, std::string_view name) {
        const std::optional<GamepadAxis> axis = gamepad_axis_named(name);
        return axis ? need<Input>(game).axis(*axis, pad_slot(pad)) : 0.0;
    };
    api.function(
        "gamepad_axis", {"pad", "axis:gamepad_axis"},
        "`left_x`, `left_y`, `right_x`, `right_y`, `left_trigger` or `right_trigger`. Right and up are positive.",
        axis_value);
    api.function("gamepad_axis", {"state", "pad", "axis:gamepad_axis"}, ignores_state,
                 taking_state<std::int64_t, std::string_view>(axis_value));
    declare_stick(api, "left", GamepadAxis::LeftX, GamepadAxis::LeftY);
    declare_stick(api, "right", GamepadAxis::RightX, GamepadAxis::RightY);
    declare_pad_button(api, "gamepad_button", &Input::State::pressed,
                       "Whether a pad's button, such as `south` or `dpad_up`, is down.");
    declare_pad_button(api, "gamepad_button_just_pressed", &Input::State::just_pressed,
                       "Whether it went down since the last frame or fixed step.");

    api.global("gamepads", "For each connected pad: `id`, the six axes, and the maps `buttons` and `just_pressed`.",
               describe_pads);
    declare_first_pad(api);
}

} // namespace troupe::api
