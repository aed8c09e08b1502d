troupe_room(authoring USES player graph backend_graph test_api)
troupe_use_if_built(troupe_authoring ROOMS graph_wasm SOURCES graph_commands.cpp)
