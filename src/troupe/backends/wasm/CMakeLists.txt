troupe_optional_room(backend_wasm)

troupe_room(backend_wasm
    USES base vm graph graph_wasm world script backend_graph
    PRIVATE wabt::wabt
    HEADERS wasm_module.hpp)
