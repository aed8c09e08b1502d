find_package(nlohmann_json REQUIRED)

troupe_tests(backend_wasm USES api backend_graph backend_wasm backend_rhai PRIVATE nlohmann_json::nlohmann_json)
