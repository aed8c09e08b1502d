find_package(nlohmann_json REQUIRED)

troupe_tests(objects USES objects importers player checker PRIVATE nlohmann_json::nlohmann_json)
