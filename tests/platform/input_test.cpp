#include "troupe/platform/game_input.hpp"
#include "troupe/platform/gamepads.hpp"
#include "troupe/platform/key_map.hpp"
#include "troupe/world/input.hpp"

#include <SDL3/SDL_joystick.h>
#include <SDL3/SDL_mouse.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

namespace troupe::platform {
namespace {

using ::testing::UnorderedElementsAre;
using Device = InputButton::Device;

InputButton button(std::string_view name) {
    return InputButton::named(name).value();
}

TEST(KeyMap, KeysAreNamedByTheirPlace) {
    for (const auto& [place, name] :
         std::initializer_list<std::pair<SDL_Scancode, std::string_view>>{{SDL_SCANCODE_A, "KeyA"},
                                                                          {SDL_SCANCODE_Z, "KeyZ"},
                                                                          {SDL_SCANCODE_0, "Digit0"},
                                                                          {SDL_SCANCODE_9, "Digit9"},
                                                                          {SDL_SCANCODE_F12, "F12"},
                                                                          {SDL_SCANCODE_F24, "F24"},
                                                                          {SDL_SCANCODE_KP_0, "Numpad0"},
                                                                          {SDL_SCANCODE_KP_9, "Numpad9"},
                                                                          {SDL_SCANCODE_LANG5, "Lang5"},
                                                                          {SDL_SCANCODE_RETURN, "Enter"},
                                                                          {SDL_SCANCODE_RGUI, "MetaRight"},
                                                                          {SDL_SCANCODE_LEFT, "ArrowLeft"}}) {
        EXPECT_EQ(key_at(place), button(name)) << name;
    }
    EXPECT_EQ(key_at(SDL_SCANCODE_UNKNOWN), std::nullopt);
    EXPECT_EQ(mouse_button(SDL_BUTTON_RIGHT), button("mouse_right"));
    EXPECT_EQ(mouse_button(SDL_BUTTON_X2 + 1), std::nullopt);
}

TEST(KeyMap, EveryButtonThatSdlKnowsCanBePressed) {
    std::set<std::string_view> unreached;
    for (const Device device : {Device::Keyboard, Device::Mouse, Device::Gamepad}) {
        for (const InputButton each : InputButton::all_of(device)) unreached.insert(each.name());
    }
    const auto reach = [&](std::optional<InputButton> found) { unreached.erase(found ? found->name() : ""); };
    for (int place = 0; place < SDL_SCANCODE_RESERVED; ++place) reach(key_at(static_cast<SDL_Scancode>(place)));
    for (std::uint8_t number = 0; number < SDL_GAMEPAD_BUTTON_COUNT; ++number) {
        reach(mouse_button(number));
        reach(pad_button(static_cast<SDL_GamepadButton>(number)));
    }
    // The last two are the triggers, which are axes to SDL.
    EXPECT_THAT(unreached, UnorderedElementsAre("Fn", "FnLock", "LaunchApp1", "LaunchApp2", "LaunchMail", "gamepad_l2",
                                                "gamepad_r2"));
}

TEST(KeyMap, OnlyKeysThatTypeHaveASymbol) {
    EXPECT_EQ(symbol_of(SDLK_Z), U'z');
    EXPECT_EQ(symbol_of(0xE9), U'é');
    for (const SDL_Keycode key : {SDLK_RETURN, SDLK_DELETE, SDLK_F1, SDLK_LSHIFT, SDLK_LEFT_TAB}) {
        EXPECT_EQ(symbol_of(key), U'\0') << key;
    }
}

TEST(GameArea, ThePictureKeepsItsShapeInTheMiddle) {
    const GameArea wide = GameArea{{10, 20}, {1000, 300}}.fitted_to({400, 200});
    EXPECT_EQ(wide.corner, (PixelPoint{210, 20}));
    EXPECT_EQ(wide.size, (PixelSize{600, 300}));
    const GameArea tall = GameArea{{}, {200, 501}}.fitted_to({400, 200});
    EXPECT_EQ(tall.corner, (PixelPoint{0, 200}));
    EXPECT_EQ(tall.size, (PixelSize{200, 100}));
    EXPECT_EQ((GameArea{{}, {0, 0}}.fitted_to({0, 0}).size), PixelSize{});
    EXPECT_EQ((GameArea{{}, {50, 50}}.fitted_to({UINT32_MAX, 1}).size), (PixelSize{50, 1}));
}

class GameInput : public ::testing::Test {
protected:
    /// The picture is shown at half its size.
    void feed(const WindowEvent& event) { feed_input(input, event, {{100, 0}, {200, 100}}, {400, 200}); }

    Input input;
};

TEST_F(GameInput, ThePointerIsInTheGamesPixelsAndItsArrivalIsNoMotion) {
    feed(window_event::PointerMoved{150, 40, 0, 0});
    EXPECT_EQ(input.mouse_position(), (InputVector{100, 80}));
    EXPECT_EQ(input.mouse_motion(), InputVector{});
    feed(window_event::PointerMoved{153, 39, 3, -1});
    EXPECT_EQ(input.mouse_position(), (InputVector{106, 78}));
    EXPECT_EQ(input.mouse_motion(), (InputVector{6, -2}));
}

TEST_F(GameInput, ALockedCursorGivesMotionAlone) {
    input.cursor_locked = true;
    feed(window_event::PointerMoved{150, 40, 3, -1});
    EXPECT_EQ(input.mouse_position(), InputVector{});
    EXPECT_EQ(input.mouse_motion(), (InputVector{3, -1}));
}

TEST_F(GameInput, LosingTheFocusLetsGoOfEverything) {
    feed(window_event::Button{button("KeyW")});
    feed(window_event::Button{.button = button("gamepad_south"), .pad = 2});
    feed(window_event::PadAxis{GamepadAxis::LeftX, 1, 2});
    feed(window_event::Wheel{0, 2});
    feed(window_event::Focus{true});
    EXPECT_TRUE(input.state(button("KeyW")).pressed);
    EXPECT_EQ(input.axis(GamepadAxis::LeftX, 2), 1);
    EXPECT_EQ(input.scrolled(), 2);

    feed(window_event::Focus{false});
    EXPECT_TRUE(input.state(button("KeyW")).just_released);
    EXPECT_FALSE(input.state(button("gamepad_south"), Input::Since::LastFrame, 2).pressed);
    EXPECT_EQ(input.axis(GamepadAxis::LeftX, 2), 0);
    EXPECT_EQ(input.gamepad_count(), 1);
}

class VirtualPads : public GameInput {
protected:
    static constexpr Uint16 vendor = 0x1209;

    static void SetUpTestSuite() {
        // The machine's own pads would take the first slots.
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1209/0x0001");
        SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI, "0");
    }

    SDL_JoystickID plug() {
        SDL_VirtualJoystickDesc device;
        SDL_INIT_INTERFACE(&device);
        device.type = SDL_JOYSTICK_TYPE_GAMEPAD;
        device.vendor_id = vendor;
        device.product_id = 1;
        device.naxes = SDL_GAMEPAD_AXIS_COUNT;
        device.nbuttons = SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1;
        const SDL_JoystickID id = SDL_AttachVirtualJoystick(&device);
        EXPECT_NE(id, 0) << SDL_GetError();
        pump();
        return id;
    }
    void unplug(SDL_JoystickID id) {
        SDL_DetachVirtualJoystick(id);
        pump();
    }
    void press(SDL_JoystickID id, SDL_GamepadButton which) {
        SDL_SetJoystickVirtualButton(SDL_GetJoystickFromID(id), which, true);
        pump();
    }
    /// From -1 to 1, for a trigger too.
    void move(SDL_JoystickID id, SDL_GamepadAxis axis, double value) {
        SDL_SetJoystickVirtualAxis(SDL_GetJoystickFromID(id), axis, static_cast<Sint16>(value * SDL_JOYSTICK_AXIS_MAX));
        pump();
    }
    [[nodiscard]] bool is_down(std::string_view name, std::size_t pad = 0) const {
        return input.state(button(name), Input::Since::LastFrame, pad).pressed;
    }

private:
    void pump() {
        std::vector<WindowEvent> events;
        // The first round opens a new pad, and the second reads it.
        for (int round = 0; round < 2; ++round) {
            for (SDL_Event event; SDL_PollEvent(&event);) pads_.translate(event, events);
        }
        for (const WindowEvent& event : events) feed(event);
    }

    Gamepads pads_;
};

TEST_F(VirtualPads, APadKeepsItsSlotAndANewOneTakesTheLowestFree) {
    const SDL_JoystickID first = plug();
    const SDL_JoystickID second = plug();
    EXPECT_EQ(input.gamepad_count(), 2);
    press(first, SDL_GAMEPAD_BUTTON_SOUTH);
    EXPECT_TRUE(is_down("gamepad_south", 0));

    unplug(first);
    press(second, SDL_GAMEPAD_BUTTON_DPAD_LEFT);
    EXPECT_FALSE(input.is_connected(0));
    EXPECT_FALSE(is_down("gamepad_south", 0));
    EXPECT_TRUE(is_down("gamepad_dpad_left", 1));

    press(plug(), SDL_GAMEPAD_BUTTON_START);
    EXPECT_TRUE(is_down("gamepad_start", 0));
}

TEST_F(VirtualPads, AStickHasARoundDeadZoneAndUpIsPositive) {
    const SDL_JoystickID pad = plug();
    move(pad, SDL_GAMEPAD_AXIS_LEFTY, -1);
    EXPECT_EQ(input.axis(GamepadAxis::LeftY), 1);
    move(pad, SDL_GAMEPAD_AXIS_LEFTX, 1);
    EXPECT_NEAR(input.axis(GamepadAxis::LeftX), std::sqrt(0.5), 1e-3);
    EXPECT_NEAR(input.axis(GamepadAxis::LeftY), std::sqrt(0.5), 1e-3);

    move(pad, SDL_GAMEPAD_AXIS_LEFTX, 0.1);
    move(pad, SDL_GAMEPAD_AXIS_LEFTY, 0.1);
    EXPECT_EQ(input.axis(GamepadAxis::LeftX), 0);
    EXPECT_EQ(input.axis(GamepadAxis::LeftY), 0);
    move(pad, SDL_GAMEPAD_AXIS_RIGHTX, (1 + Gamepads::dead_zone) / 2);
    EXPECT_NEAR(input.axis(GamepadAxis::RightX), 0.5, 1e-3);
}

TEST_F(VirtualPads, ATriggerIsAlsoAButtonThatDoesNotChatter) {
    const SDL_JoystickID pad = plug();
    for (const auto& [pull, down] :
         {std::pair{0.45, false}, std::pair{0.55, true}, std::pair{0.45, true}, std::pair{0.3, false}}) {
        move(pad, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, (2 * pull) - 1);
        EXPECT_NEAR(input.axis(GamepadAxis::RightTrigger), pull, 1e-3);
        EXPECT_EQ(is_down("gamepad_r2"), down) << pull;
        EXPECT_FALSE(is_down("gamepad_l2"));
    }
}

} // namespace
} // namespace troupe::platform
