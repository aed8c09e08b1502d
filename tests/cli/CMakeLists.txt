find_package(nlohmann_json REQUIRED)

troupe_tests(cli USES base PRIVATE troupe_test_processes nlohmann_json::nlohmann_json)
add_dependencies(cli_tests troupe inventory_troupe)
set_source_files_properties(process.cpp PROPERTIES COMPILE_DEFINITIONS TROUPE_PROGRAM="$<TARGET_FILE:troupe>")
set_source_files_properties(sound_test.cpp PROPERTIES COMPILE_DEFINITIONS
    "TROUPE_PLAYS_SOUND=$<AND:$<TARGET_EXISTS:troupe_platform>,$<TARGET_EXISTS:troupe_audio>,$<TARGET_EXISTS:troupe_importers>>")
set_source_files_properties(export_test.cpp own_program_test.cpp PROPERTIES COMPILE_DEFINITIONS
    "TROUPE_GAME=\"$<TARGET_FILE:troupe_game>\";TROUPE_OWN_PROGRAM=\"$<TARGET_FILE:inventory_troupe>\";TROUPE_NM=\"${CMAKE_NM}\"")
troupe_name_rooms_left_out(export_test.cpp game_state_test.cpp own_program_test.cpp recording_test.cpp run_test.cpp
    untidy_files_test.cpp version_1_test.cpp)

if(TARGET troupe_platform AND TARGET troupe_render)
    target_link_libraries(cli_tests PRIVATE SDL3::SDL3)
else()
    set_source_files_properties(drawing_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
