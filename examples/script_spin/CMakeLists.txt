add_executable(script_spin main.cpp)
target_link_libraries(script_spin PRIVATE troupe::api troupe::backend_rhai)

if(TROUPE_BUILD_TESTS)
    add_test(NAME script_spin COMMAND script_spin)
    set_tests_properties(script_spin PROPERTIES LABELS examples TIMEOUT 60
        PASS_REGULAR_EXPRESSION "1.00 rad, at 1.00 rad/s.*2.50 rad, at 3.00 rad/s.*4.00 rad, at 3.00 rad/s")
endif()
