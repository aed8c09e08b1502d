find_package(nlohmann_json REQUIRED)

troupe_tests(exporter USES exporter PRIVATE nlohmann_json::nlohmann_json)
