add_executable(rhai_standalone main.cpp)
target_link_libraries(rhai_standalone PRIVATE troupe::rhai)

if(TROUPE_BUILD_TESTS)
    add_test(NAME Examples.RhaiStandalone COMMAND rhai_standalone)
    set_tests_properties(Examples.RhaiStandalone PROPERTIES LABELS examples
        PASS_REGULAR_EXPRESSION "^42\nAda has 70 hp\n2 hits\nrules.rhai:.*did you mean `hp`")
endif()
