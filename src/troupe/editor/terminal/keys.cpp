#include "troupe/editor/terminal/keys.hpp"

#include "troupe/base/text.hpp"
#include "troupe/editor/terminal/screen/emulator.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <optional>

namespace troupe::editor::terminal {
namespace {

using window_event::Keystroke;

struct NamedKey {
    std::string_view name;
    /// The key of the number pad that does the same while Num Lock is off.
    std::string_view pad_name;
    VTermKey key;
};

constexpr auto named_keys = std::to_array<NamedKey>({
    {"ArrowUp", "Numpad8", VTERM_KEY_UP},
    {"ArrowDown", "Numpad2", VTERM_KEY_DOWN},
    {"ArrowLeft", "Numpad4", VTERM_KEY_LEFT},
    {"ArrowRight", "Numpad6", VTERM_KEY_RIGHT},
    {"Insert", "Numpad0", VTERM_KEY_INS},
    {"Delete", "NumpadDecimal", VTERM_KEY_DEL},
    {"Home", "Numpad7", VTERM_KEY_HOME},
    {"End", "Numpad1", VTERM_KEY_END},
    {"PageUp", "Numpad9", VTERM_KEY_PAGEUP},
    {"PageDown", "Numpad3", VTERM_KEY_PAGEDOWN},
});

std::optional<VTermKey> special_key(const Keystroke& stroke) {
    const std::string_view name = stroke.key.name();
    const auto found = std::ranges::find_if(named_keys, [&](const NamedKey& key) {
        return name == key.name || (name == key.pad_name && !stroke.num_lock);
    });
    if (found != named_keys.end()) return found->key;
    for (int number = 1; number <= 12; ++number) {
        if (name == std::format("F{}", number)) return static_cast<VTermKey>(VTERM_KEY_FUNCTION(number));
    }
    return std::nullopt;
}

std::optional<char> control_code(char character) {
    if (character == ' ' || (character >= '@' && character <= '~')) return static_cast<char>(character & 0x1F);
    if (character >= '3' && character <= '7') return static_cast<char>(character - '3' + 0x1B);
    if (character == '2') return '\0';
    if (character == '/' || character == '-') return '\x1f';
    if (character == '8' || character == '?') return '\x7f';
    return std::nullopt;
}

/// Without Alt. libvterm would spell many of these as `CSI u` sequences, which a shell shows as rubbish.
std::string plain_bytes(const Keystroke& stroke) {
    const std::string_view name = stroke.key.name();
    // Programs that take several lines of input read a line feed as "new line", and a shell reads it as Enter.
    if (name == "Enter" || name == "NumpadEnter") return stroke.shift ? "\n" : "\r";
    if (name == "Tab") return stroke.shift ? "\x1b[Z" : "\t";
    if (name == "Backspace") return stroke.ctrl ? "\b" : "\x7f";
    if (name == "Escape") return "\x1b";
    if (const std::optional<char> code = control_code(chord_character(stroke)); code && stroke.ctrl) return {*code};
    std::string bytes;
    if (stroke.alt && stroke.symbol != 0) append_utf8(bytes, stroke.symbol);
    return bytes;
}

} // namespace

char chord_character(const Keystroke& stroke) {
    if (stroke.symbol < 0x80) return static_cast<char>(stroke.symbol);
    const std::string_view name = stroke.key.name();
    if (name.starts_with("Bracket")) return name.ends_with("Left") ? '[' : ']';
    return name.starts_with("Key") ? name.back() : '\0';
}

bool send_key(Emulator& emulator, const Keystroke& stroke) {
    if (const std::optional<VTermKey> key = special_key(stroke)) {
        emulator.press(*key, static_cast<VTermModifier>((stroke.shift ? VTERM_MOD_SHIFT : 0) |
                                                        (stroke.alt ? VTERM_MOD_ALT : 0) |
                                                        (stroke.ctrl ? VTERM_MOD_CTRL : 0)));
        return true;
    }
    const std::string bytes = plain_bytes(stroke);
    if (bytes.empty()) return false;
    if (stroke.alt) emulator.type("\x1b");
    emulator.type(bytes);
    return true;
}

} // namespace troupe::editor::terminal
