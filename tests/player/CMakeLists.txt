find_package(nlohmann_json REQUIRED)

troupe_tests(player USES player PRIVATE nlohmann_json::nlohmann_json)
