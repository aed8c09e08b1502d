find_package(nlohmann_json REQUIRED)

troupe_tests(graph_wasm USES graph_wasm PRIVATE nlohmann_json::nlohmann_json)
if(TARGET graph_wasm_tests)
    # A test that needs one of these is skipped where it is missing.
    find_program(TROUPE_NODE node)
    find_program(TROUPE_WASM_VALIDATE wasm-validate)
    set_source_files_properties(writer_test.cpp PROPERTIES
        COMPILE_DEFINITIONS "TROUPE_NODE=\"${TROUPE_NODE}\";TROUPE_WASM_VALIDATE=\"${TROUPE_WASM_VALIDATE}\"")
endif()
