# A project of its own, which you can copy anywhere. It takes Troupe from an installed package:
#
#     cmake -B build -D CMAKE_PREFIX_PATH=/where/troupe/is
#
# or from a git repository:
#
#     cmake -B build -D TROUPE_URL=file:///path/to/troupe

cmake_minimum_required(VERSION 3.28)
project(embed LANGUAGES CXX)

set(TROUPE_URL "" CACHE STRING "A git repository to build Troupe from, in place of an installed package")
set(TROUPE_TAG HEAD CACHE STRING "The commit of that repository")

find_package(EnTT REQUIRED)
if(TROUPE_URL)
    include(FetchContent)
    FetchContent_Declare(troupe GIT_REPOSITORY ${TROUPE_URL} GIT_TAG ${TROUPE_TAG})
    FetchContent_MakeAvailable(troupe)
else()
    find_package(troupe 0.1 REQUIRED COMPONENTS api backend_rhai watch)
endif()

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE troupe::api troupe::backend_rhai troupe::watch EnTT::EnTT)
target_compile_definitions(embed PRIVATE EMBED_FOLDER="${PROJECT_SOURCE_DIR}")
