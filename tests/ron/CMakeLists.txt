find_package(nlohmann_json REQUIRED)

troupe_tests(ron USES ron PRIVATE nlohmann_json::nlohmann_json)
