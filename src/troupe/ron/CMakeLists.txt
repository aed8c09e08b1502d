find_package(nlohmann_json REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

troupe_room(ron
    USES base
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::utf8proc
    HEADERS parse.hpp value.hpp visitor.hpp write.hpp)
