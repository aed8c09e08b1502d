find_package(nlohmann_json REQUIRED)
find_package(EnTT REQUIRED)

troupe_tests(scenarios USES player checker PRIVATE nlohmann_json::nlohmann_json EnTT::EnTT)
troupe_name_rooms_left_out(checking_test.cpp scenario.cpp scenarios_test.cpp)

# ctest lists a program's tests again only when the program is newer than its list.
file(GLOB scenario_files CONFIGURE_DEPENDS data/*.txt)
set_property(TARGET scenarios_tests APPEND PROPERTY LINK_DEPENDS ${scenario_files})
