troupe_optional_room(graph_wasm)
# wabt's package names OpenSSL's target without looking for it.
find_package(OpenSSL QUIET GLOBAL)
troupe_needs(OpenSSL_FOUND "OpenSSL, for wabt")
find_package(wabt QUIET GLOBAL)
troupe_needs(wabt_FOUND "wabt")
find_package(nlohmann_json REQUIRED)

troupe_room(graph_wasm USES base graph PRIVATE wabt::wabt nlohmann_json::nlohmann_json HEADERS write_wasm.hpp)
