troupe_room(player
    USES base ron reflect rhai graph world assets script watch colliders api backend_rhai backend_lua backend_graph
         test_api
    PRIVATE nlohmann_json::nlohmann_json
    HEADERS commands.hpp)
troupe_use_if_built(troupe_player
    ROOMS importers physics navigation animation audio render platform graph_wasm backend_wasm objects
    SOURCES clicks.cpp graph_commands.cpp modules.cpp screen.cpp screenshot_path.cpp script_objects.cpp sound.cpp)
