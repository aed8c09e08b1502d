troupe_optional_room(backend_wasm)
if(NOT TARGET troupe_graph_wasm OR NOT TARGET troupe_backend_graph)
    message(STATUS "Troupe is built without backend_wasm, which needs graph_wasm and backend_graph")
    return()
endif()

troupe_room(backend_wasm
    USES base vm graph graph_wasm world script backend_graph
    PRIVATE wabt::wabt
    HEADERS wasm_module.hpp)
