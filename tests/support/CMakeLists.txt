# For tests that run programs, and drive their windows.
add_library(troupe_test_processes STATIC process.cpp xvfb.cpp)
target_include_directories(troupe_test_processes PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(troupe_test_processes PRIVATE troupe::base)
target_compile_options(troupe_test_processes PRIVATE -O0)

find_library(TROUPE_XCB_LIBRARY xcb)
find_path(TROUPE_XCB_HEADERS xcb/xcb.h)
if(TROUPE_XCB_LIBRARY AND TROUPE_XCB_HEADERS)
    target_link_libraries(troupe_test_processes PRIVATE ${TROUPE_XCB_LIBRARY})
    target_include_directories(troupe_test_processes SYSTEM PRIVATE ${TROUPE_XCB_HEADERS})
    target_compile_definitions(troupe_test_processes PRIVATE TROUPE_HAS_XCB)
endif()

add_library(troupe_leak_check OBJECT EXCLUDE_FROM_ALL leak_check.cpp)
