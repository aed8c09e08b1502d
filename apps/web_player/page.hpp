#pragma once

// What the page does for the player. page/imports.js links each of these to the page's script.

#include <cstdint>

extern "C" {

/// The canvas's width and height, in the screen's own pixels.
void page_size(std::uint32_t* size);

/// Takes the oldest event: its kind, a name of up to 31 bytes and four numbers, as `PageEvent` in page/types.d.ts has
/// them. False if there is none.
bool page_next_event(char* kind, char* name, double* numbers);

void page_capture_pointer(bool captured);
bool page_is_full_screen();
void page_set_full_screen(bool full);

/// From now on the page calls `troupe_mix` with `device` for what it plays.
void page_open_sound(void* device);
}
