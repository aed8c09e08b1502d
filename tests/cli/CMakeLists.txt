find_package(nlohmann_json REQUIRED)

troupe_tests(cli USES base PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(cli_tests troupe)
set_source_files_properties(process.cpp PROPERTIES COMPILE_DEFINITIONS TROUPE_PROGRAM="$<TARGET_FILE:troupe>")
