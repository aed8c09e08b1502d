find_package(nlohmann_json REQUIRED)

troupe_tests(player USES player PRIVATE nlohmann_json::nlohmann_json)
troupe_name_rooms_left_out(commands_test.cpp)
