#include "troupe/test_api/test_functions.hpp"

#include "troupe/api/game_state.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/base/text.hpp"
#include "troupe/ron/write.hpp"
#include "troupe/script/ron_values.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/test_api/assertions.hpp"
#include "troupe/test_api/test_context.hpp"
#include "troupe/vm/fault.hpp"
#include "troupe/world/overlay.hpp"
#include "troupe/world/scene.hpp"

#include <format>
#include <utility>

namespace troupe::test_api {
namespace {

using OptionalPad = std::optional<std::int64_t>;

Input& input_of(WorldContext& context) {
    return api::need<Input>(TestContext::of(context).world());
}

std::size_t pad_slot(OptionalPad pad) {
    const std::int64_t slot = pad.value_or(0);
    if (slot >= 0 && std::cmp_less(slot, Input::max_gamepads)) return static_cast<std::size_t>(slot);
    vm::fail("BadValue", std::format("a pad is a whole number from 0 to {}", Input::max_gamepads - 1));
}

/// A button of the input map stands for the first key or button behind it.
InputButton button_named(const Input& input, std::string_view name) {
    if (const std::optional<InputButton> button = InputButton::named(name)) return *button;
    if (const auto mapped = input.map.buttons.find(name); mapped != input.map.buttons.end()) {
        if (!mapped->second.empty()) return mapped->second.front();
        vm::fail("UnknownInput", std::format("the button `{}` has no key in project.ron", name));
    }
    std::vector<std::string_view> names;
    names.reserve(input.map.buttons.size());
    for (const auto& [known, buttons] : input.map.buttons) names.push_back(known);
    const std::string hint = did_you_mean(name, names);
    vm::fail("UnknownInput", std::format("no key or button named `{:.80}`", name),
             hint.empty() ? InputButton::suggest(name) : hint);
}

template <auto Change>
void change_button(WorldContext& context, std::string_view name, OptionalPad pad) {
    Input& input = input_of(context);
    (input.*Change)(button_named(input, name), pad_slot(pad));
}

void set_gamepad_axis(WorldContext& context, std::string_view name, double value, OptionalPad pad) {
    const std::optional<GamepadAxis> axis = gamepad_axis_named(name);
    if (!axis)
        vm::fail("UnknownInput", std::format("no gamepad axis named `{:.80}`", name), suggest_gamepad_axis(name));
    input_of(context).set_axis(*axis, value, pad_slot(pad));
}

ScriptValue variable_of(WorldContext& context, const Who& who, std::string_view name) {
    App& app = TestContext::of(context).world();
    const std::expected<Entity, std::string> entity = who.find_in(app.scene());
    if (!entity) vm::fail("EntityNotFound", entity.error());
    const auto& host = api::need<ScriptHost>(app);
    std::vector<std::string> names;
    for (const ScriptInstance& script : host.instances_of(*entity)) {
        const ron::Value variables =
            ron::build([&](ron::Visitor& visitor) { host.visit_variables(*entity, script.slot, visitor); });
        if (const ron::Value* found = variables.find(name)) return script::value_of_ron(*found);
        for (const ron::Entry& entry : variables.entries()) names.emplace_back(entry.key.text());
    }
    vm::fail("VariableNotFound",
             std::format("no script of `{}` has a variable named `{:.80}`", app.scene().name_of(*entity), name),
             names.empty() ? "a script has its variables from its first frame on"
                           : did_you_mean(name, std::vector<std::string_view>(names.begin(), names.end())));
}

std::vector<std::string> drawn_text(WorldContext& context) {
    std::vector<std::string> texts;
    for (const Overlay::Text& drawn : api::need<Overlay>(context).texts()) texts.push_back(drawn.text);
    return texts;
}

} // namespace

bool is_test_file(std::string_view path) {
    const std::string language = extension_of(path);
    return is_under(path, tests_folder) && (language == "rhai" || language == "lua");
}

void TestFunctions::declare(ScriptApi& api) {
    api.section("Only in tests");
    declare_assertions(api);
    api.function("press", {"name:button", "pad=0"},
                 "Holds a key, a button of the mouse or a gamepad, or a button of the input map, until `release`.",
                 change_button<&Input::press>);
    api.function("release", {"name:button", "pad=0"}, "Lets go of a key or button.", change_button<&Input::release>);
    api.function("move_mouse", {"x", "y"}, "Moves the pointer to that pixel of the project's resolution.",
                 [](WorldContext& context, double x, double y) { input_of(context).move_mouse_to({x, y}); });
    api.function("set_gamepad_axis", {"axis:gamepad_axis", "value", "pad=0"},
                 "Holds a stick or a trigger at that value.", set_gamepad_axis);
    api.function("wait_frames", {"count"}, "Runs exactly that many frames of the game.",
                 [](WorldContext& context, std::int64_t count) {
                     if (count < 0) vm::fail("BadValue", std::format("cannot wait for {} frames", count));
                     TestContext::of(context).run_frames(static_cast<double>(count));
                 });
    api.function("variable_of", {"who", "name"},
                 "A top-level variable of the first of an entity's scripts that has it, as the report shows it.",
                 variable_of);
    api.function("drawn_text", {}, "The strings that `draw_text` drew in the last frame.", drawn_text);
}

void TestFunctions::register_lua_functions(LuaFunctions& lua) {
    register_lua_assert(lua);
}

void BlockingFunctions::declare(ScriptApi& api) {
    api.function("load_scene", {"path"}, "Replaces the scene now, and starts its scripts.",
                 [](WorldContext& context, std::string_view path) { TestContext::of(context).load_scene(path); });
    api.function("wait", {"secs"}, "Runs frames, at least one, until the time is up.",
                 [](WorldContext& context, double seconds) { TestContext::of(context).run_for(seconds); });
}

} // namespace troupe::test_api
