cmake_minimum_required(VERSION 3.28)
if(NOT TARGET troupe::script)
    project(inventory LANGUAGES CXX)
    find_package(troupe REQUIRED)
endif()

add_library(inventory_extension STATIC inventory.cpp)
target_link_libraries(inventory_extension PUBLIC troupe::script)

if(TARGET troupe::cli)
    troupe_add_program(inventory_troupe SOURCES setup.cpp LIBRARIES inventory_extension)
endif()

if(TROUPE_BUILD_TESTS)
    find_package(GTest REQUIRED)
    add_executable(inventory_test inventory_test.cpp)
    target_compile_options(inventory_test PRIVATE -O0)
    target_link_libraries(inventory_test
        PRIVATE inventory_extension troupe::backend_rhai troupe::backend_lua GTest::gmock GTest::gtest_main)
    add_test(NAME Examples.InventoryExtension COMMAND inventory_test WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(Examples.InventoryExtension PROPERTIES LABELS examples TIMEOUT 60)
endif()
