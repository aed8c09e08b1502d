troupe_optional_room(graph_wasm)

troupe_room(graph_wasm USES base graph PRIVATE wabt::wabt nlohmann_json::nlohmann_json HEADERS write_wasm.hpp)
