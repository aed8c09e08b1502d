troupe_optional_room(importers)

troupe_room(importers
    USES base world assets baked
    PRIVATE assimp::assimp nlohmann_json::nlohmann_json SDL3::SDL3 libjpeg-turbo::turbojpeg PkgConfig::sndfile
    HEADERS importers_module.hpp)
