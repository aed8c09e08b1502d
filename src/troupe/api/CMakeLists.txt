find_package(nlohmann_json REQUIRED)

troupe_room(api USES base ron vm reflect world script PRIVATE nlohmann_json::nlohmann_json HEADERS base_api.hpp)
