find_package(nlohmann_json REQUIRED)

troupe_tests(tester USES tester authoring PRIVATE nlohmann_json::nlohmann_json)
