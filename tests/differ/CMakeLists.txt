find_package(nlohmann_json REQUIRED)

troupe_tests(differ USES differ PRIVATE nlohmann_json::nlohmann_json)
