find_package(nlohmann_json REQUIRED)

troupe_tests(backend_lua USES api backend_lua backend_rhai lua PRIVATE nlohmann_json::nlohmann_json)
