troupe_optional_room(audio)

troupe_room(audio
    USES base reflect world assets script
    HEADERS audio.hpp audio_module.hpp audio_player.hpp sound_output.hpp)
