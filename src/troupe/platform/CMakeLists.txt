troupe_optional_room(platform)
find_package(SDL3 QUIET GLOBAL)
troupe_needs(SDL3_FOUND "SDL3")
if(TARGET troupe_audio)
    set(audio_is_built TRUE)
endif()
troupe_needs(audio_is_built "the room audio")

troupe_room(platform
    USES audio
    PRIVATE SDL3::SDL3
    HEADERS sound_device.hpp)
