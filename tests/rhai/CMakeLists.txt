find_package(nlohmann_json REQUIRED)

troupe_tests(rhai USES rhai PRIVATE nlohmann_json::nlohmann_json)
