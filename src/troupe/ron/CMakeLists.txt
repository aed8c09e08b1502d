troupe_room(ron
    USES base
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::utf8proc
    HEADERS parse.hpp value.hpp visitor.hpp write.hpp)
