troupe_optional_room(platform)

# Of `audio` and `render` it takes only declarations, so it is built without them too.
troupe_room(platform
    USES base world assets
    PRIVATE SDL3::SDL3
    HEADERS game_input.hpp sound_device.hpp window.hpp window_event.hpp)
# Xlib's macros take common words.
set_source_files_properties(x11_guard.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
