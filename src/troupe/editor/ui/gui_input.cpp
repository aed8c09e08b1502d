#include "troupe/editor/ui/gui_input.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <string>
#include <utility>

namespace troupe::editor {
namespace {

constexpr std::array<ImGuiKey, 4> modifier_flags{ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt, ImGuiMod_Super};

/// The web's names for keys, where ImGui's differ.
constexpr auto renamed_keys = std::to_array<std::pair<std::string_view, ImGuiKey>>({
    {"ArrowUp", ImGuiKey_UpArrow},
    {"ArrowDown", ImGuiKey_DownArrow},
    {"ArrowLeft", ImGuiKey_LeftArrow},
    {"ArrowRight", ImGuiKey_RightArrow},
    {"ControlLeft", ImGuiKey_LeftCtrl},
    {"ControlRight", ImGuiKey_RightCtrl},
    {"ShiftLeft", ImGuiKey_LeftShift},
    {"ShiftRight", ImGuiKey_RightShift},
    {"AltLeft", ImGuiKey_LeftAlt},
    {"AltRight", ImGuiKey_RightAlt},
    {"MetaLeft", ImGuiKey_LeftSuper},
    {"MetaRight", ImGuiKey_RightSuper},
    {"Backquote", ImGuiKey_GraveAccent},
    {"BracketLeft", ImGuiKey_LeftBracket},
    {"BracketRight", ImGuiKey_RightBracket},
    {"Quote", ImGuiKey_Apostrophe},
    {"ContextMenu", ImGuiKey_Menu},
});

ImGuiKey gui_key_named(std::string_view name) {
    for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_GamepadStart; ++key) {
        if (name == ImGui::GetKeyName(static_cast<ImGuiKey>(key))) return static_cast<ImGuiKey>(key);
    }
    return ImGuiKey_None;
}

/// ImGui sees one set of modifiers in a frame, so Ctrl's release must not share one with the key of its chord. It takes
/// events until a key changes twice, and so taps a key that no keyboard has.
void hold_until_next_frame() {
    const auto is_press = [](const ImGuiInputEvent& event) {
        if (event.Type != ImGuiInputEventType_Key) return event.Type == ImGuiInputEventType_MouseButton;
        return event.Key.Down && ImGui::IsNamedKey(event.Key.Key) && !is_modifier(event.Key.Key);
    };
    if (std::ranges::none_of(ImGui::GetCurrentContext()->InputEventsQueue, is_press)) return;
    for (const bool down : {true, false}) ImGui::GetIO().AddKeyEvent(ImGuiKey_F24, down);
}

} // namespace

ImGuiKey gui_key_of(const window_event::Button& key) {
    if (key.button.device() != InputButton::Device::Keyboard) return ImGuiKey_None;
    if (key.symbol >= 'a' && key.symbol <= 'z') return static_cast<ImGuiKey>(ImGuiKey_A + (key.symbol - 'a'));
    std::string_view name = key.button.name();
    for (const auto& [web_name, gui_key] : renamed_keys) {
        if (name == web_name) return gui_key;
    }
    if (name.starts_with("Numpad")) return gui_key_named("Keypad" + std::string{name.substr(6)});
    if (name.starts_with("Key") || name.starts_with("Digit")) name = name.substr(name.size() - 1);
    return gui_key_named(name);
}

ImGuiKeyChord chord_of(std::string_view shortcut) {
    ImGuiKeyChord chord = 0;
    for (const auto& [prefix, flag] : {std::pair<std::string_view, ImGuiKey>{"Ctrl+", ImGuiMod_Ctrl},
                                       {"Shift+", ImGuiMod_Shift},
                                       {"Alt+", ImGuiMod_Alt}}) {
        if (!shortcut.starts_with(prefix)) continue;
        shortcut.remove_prefix(prefix.size());
        chord |= flag;
    }
    return chord | gui_key_named(shortcut == "=" ? "Equal" : shortcut == "-" ? "Minus" : shortcut);
}

void GuiInput::feed(const WindowEvent& event) {
    using namespace window_event;
    ImGuiIO& io = ImGui::GetIO();
    if (const auto* moved = std::get_if<PointerMoved>(&event)) {
        io.AddMousePosEvent(moved->x, moved->y);
    } else if (const auto* button = std::get_if<Button>(&event)) {
        feed_key(*button);
    } else if (const auto* text = std::get_if<Text>(&event)) {
        io.AddInputCharactersUTF8(text->text.c_str());
    } else if (const auto* wheel = std::get_if<Wheel>(&event)) {
        io.AddMouseWheelEvent(-wheel->x, wheel->y);
    } else if (const auto* focus = std::get_if<Focus>(&event)) {
        io.AddFocusEvent(focus->gained);
        if (!focus->gained) modifiers_.reset();
    } else if (std::holds_alternative<PointerLeft>(event) && !ImGui::IsAnyMouseDown()) {
        io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
    }
}

void GuiInput::feed_key(const window_event::Button& key) {
    ImGuiIO& io = ImGui::GetIO();
    if (key.button.device() == InputButton::Device::Mouse) {
        // Left, right, middle, back and forward, in both.
        const std::size_t first = InputButton::all_of(InputButton::Device::Mouse).front().index();
        io.AddMouseButtonEvent(static_cast<int>(key.button.index() - first), key.down);
        return;
    }
    const ImGuiKey gui_key = gui_key_of(key);
    if (gui_key == ImGuiKey_None) return;
    if (is_modifier(gui_key)) {
        hold_until_next_frame();
        const auto index = static_cast<std::size_t>(gui_key - ImGuiKey_LeftCtrl);
        modifiers_[index] = key.down;
        const ImGuiKey flag = modifier_flags[index % modifier_flags.size()];
        io.AddKeyEvent(flag, (modifiers() & flag) != 0);
    }
    io.AddKeyEvent(gui_key, key.down);
}

bool GuiInput::is_behind() const {
    return !ImGui::GetCurrentContext()->InputEventsQueue.empty();
}

ImGuiKeyChord GuiInput::modifiers() const {
    ImGuiKeyChord held = 0;
    for (std::size_t index = 0; index < modifiers_.size(); ++index) {
        if (modifiers_[index]) held |= modifier_flags[index % modifier_flags.size()];
    }
    return held;
}

} // namespace troupe::editor
