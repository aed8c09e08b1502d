troupe_room(player
    USES base ron reflect world assets script colliders api backend_rhai backend_graph
    PRIVATE nlohmann_json::nlohmann_json
    HEADERS exit_status.hpp run_game.hpp setup.hpp)
troupe_use_if_built(troupe_player
    ROOMS importers physics navigation animation audio render platform backend_lua backend_wasm objects
    SOURCES clicks.cpp modules.cpp screen.cpp screenshot_path.cpp script_objects.cpp sound.cpp)
