troupe_optional_room(importers)
find_package(assimp QUIET)
troupe_needs(assimp_FOUND assimp)
find_package(nlohmann_json REQUIRED)
find_package(SDL3 QUIET)
troupe_needs(SDL3_FOUND SDL3)
find_package(libjpeg-turbo QUIET)
troupe_needs(libjpeg-turbo_FOUND libjpeg-turbo)
pkg_check_modules(sndfile QUIET IMPORTED_TARGET sndfile ogg)
troupe_needs(sndfile_FOUND "libsndfile with libogg")

troupe_room(importers
    USES base world assets
    PRIVATE assimp::assimp nlohmann_json::nlohmann_json SDL3::SDL3 libjpeg-turbo::turbojpeg PkgConfig::sndfile
    HEADERS importers_module.hpp)
