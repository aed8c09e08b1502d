find_package(nlohmann_json REQUIRED)

troupe_tests(authoring USES authoring checker PRIVATE nlohmann_json::nlohmann_json)
