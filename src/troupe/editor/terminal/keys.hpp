#pragma once

#include "troupe/platform/window_event.hpp"

namespace troupe::editor::terminal {

class Emulator;

/// Sends what xterm would. False for a key that only types: its character comes as text, which is how dead keys,
/// AltGr and input methods work.
bool send_key(Emulator& emulator, const window_event::Keystroke& stroke);

/// The key's character in ASCII. On a layout with no Latin letters, it is the letter at that place on a US keyboard.
[[nodiscard]] char chord_character(const window_event::Keystroke& stroke);

} // namespace troupe::editor::terminal
