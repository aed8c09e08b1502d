find_package(nlohmann_json REQUIRED)

troupe_tests(objects USES objects importers player PRIVATE nlohmann_json::nlohmann_json)
