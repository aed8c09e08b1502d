troupe_optional_room(importers)
find_package(assimp QUIET)
troupe_needs(assimp_FOUND assimp)
find_package(SDL3 QUIET)
troupe_needs(SDL3_FOUND SDL3)
find_package(libjpeg-turbo QUIET)
troupe_needs(libjpeg-turbo_FOUND libjpeg-turbo)

troupe_room(importers
    USES base world assets
    PRIVATE assimp::assimp SDL3::SDL3 libjpeg-turbo::turbojpeg
    HEADERS importers_module.hpp)
