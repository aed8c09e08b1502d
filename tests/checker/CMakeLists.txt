find_package(nlohmann_json REQUIRED)

troupe_tests(checker USES checker PRIVATE nlohmann_json::nlohmann_json)
troupe_name_rooms_left_out(check_test.cpp)
