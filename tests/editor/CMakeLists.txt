find_package(rapidcheck REQUIRED)

pkg_check_modules(epoxy IMPORTED_TARGET epoxy)
pkg_check_modules(vterm IMPORTED_TARGET vterm)

troupe_tests(editor USES editor PRIVATE rapidcheck troupe_imgui PkgConfig::epoxy PkgConfig::vterm troupe_test_processes)
# Under the sanitizers the program is not built.
if(TARGET editor_tests AND NOT TROUPE_SANITIZE)
    add_dependencies(editor_tests troupe)
    set_source_files_properties(window_test.cpp terminal/real_keys_test.cpp
        PROPERTIES COMPILE_DEFINITIONS TROUPE_PROGRAM="$<TARGET_FILE:troupe>")
endif()
