cmake_minimum_required(VERSION 3.28)
project(troupe VERSION 0.1.0 LANGUAGES CXX)

option(TROUPE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_BUILD_BENCH "Build the benchmarks" OFF)
option(TROUPE_WARNINGS_AS_ERRORS "Fail on a compiler warning" ${PROJECT_IS_TOP_LEVEL})
set(TROUPE_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

include(cmake/toolchain.cmake)
include(cmake/rooms.cmake)

if(TROUPE_BUILD_TESTS)
    enable_testing()
endif()

troupe_add_folders(src/troupe src/troupe/backends apps examples)
if(TROUPE_BUILD_TESTS)
    troupe_add_folders(tests tests/backends)
endif()
if(TROUPE_BUILD_BENCH)
    add_subdirectory(bench)
endif()
