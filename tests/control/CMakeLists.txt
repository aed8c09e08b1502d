troupe_tests(control USES control PRIVATE troupe_test_processes)
# Under the sanitizers the program is not built.
if(TARGET control_tests AND NOT TROUPE_SANITIZE)
    add_dependencies(control_tests troupe)
    set_source_files_properties(program_test.cpp PROPERTIES COMPILE_DEFINITIONS
        "TROUPE_PROGRAM=\"$<TARGET_FILE:troupe>\";TROUPE_DRAWS=$<AND:$<TARGET_EXISTS:troupe_platform>,$<TARGET_EXISTS:troupe_render>>")
    set_property(SOURCE program_test.cpp APPEND PROPERTY COMPILE_DEFINITIONS
        TROUPE_HAS_EDITOR=$<TARGET_EXISTS:troupe_editor>)
endif()
