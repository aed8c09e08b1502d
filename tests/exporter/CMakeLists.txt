find_package(nlohmann_json REQUIRED)

troupe_tests(exporter USES exporter PRIVATE nlohmann_json::nlohmann_json)
if(TARGET exporter_tests)
    troupe_use_if_built(exporter_tests ROOMS importers SOURCES model_check_test.cpp)
    troupe_use_if_built(exporter_tests ROOMS importers physics navigation objects backend_lua SOURCES web_target_test.cpp)
endif()
