find_package(nlohmann_json REQUIRED)

troupe_room(player
    USES base ron reflect rhai world assets script watch api backend_rhai backend_lua
    PRIVATE nlohmann_json::nlohmann_json
    HEADERS commands.hpp)
