# A room is a folder under src/troupe with one library target; its tests mirror it under tests.

set(TROUPE_COMMON_HEADERS
    <algorithm> <array> <expected> <filesystem> <format> <functional> <map> <memory> <optional> <span> <string>
    <string_view> <unordered_map> <variant> <vector>)

# Adds a folder, given from the root of the repository, unless it has been added or has no CMakeLists.txt.
function(troupe_add_folder folder)
    get_property(added GLOBAL PROPERTY TROUPE_FOLDERS)
    if(NOT folder IN_LIST added AND EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        set_property(GLOBAL APPEND PROPERTY TROUPE_FOLDERS ${folder})
        add_subdirectory(${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${folder})
    endif()
endfunction()

# troupe_add_folders(parents... [EXCEPT children...]) adds each child of the given folders.
function(troupe_add_folders)
    cmake_parse_arguments(ARG "" "" EXCEPT ${ARGN})
    set_property(GLOBAL APPEND PROPERTY TROUPE_FOLDERS ${ARG_EXCEPT})
    foreach(parent IN LISTS ARG_UNPARSED_ARGUMENTS)
        # The first folder owns the precompiled header, whose path is in the key of every cached object.
        troupe_add_folder(${parent}/api)
        file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
        foreach(list IN LISTS lists)
            cmake_path(GET list PARENT_PATH folder)
            troupe_add_folder(${folder})
        endforeach()
    endforeach()
endfunction()

# Adds these rooms and those that they use. Afterwards, troupe_NAME is a target unless the room is left out.
function(troupe_add_rooms)
    foreach(room IN LISTS ARGN)
        string(REGEX REPLACE "^backend_" backends/ folder ${room})
        troupe_add_folder(src/troupe/${folder})
    endforeach()
endfunction()

# Says that what the current folder makes is left out. CI sets TROUPE_REQUIRE_ALL to fail instead.
function(troupe_leave_out missing)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    string(REGEX REPLACE "^src/troupe/" "" name ${name})
    string(REGEX REPLACE "^backends/" backend_ name ${name})
    if(DEFINED ENV{TROUPE_REQUIRE_ALL} AND PROJECT_IS_TOP_LEVEL)
        message(FATAL_ERROR "${name} needs ${missing}")
    endif()
    message(STATUS "Troupe is built without ${name}, which needs ${missing}")
endfunction()

# troupe_find_missing(variable [USES rooms...] [PRIVATE packages...])
# Sets `variable` to the first of them that cannot be had, or to nothing.
function(troupe_find_missing variable)
    cmake_parse_arguments(ARG "" "" "USES;PRIVATE;HEADERS" ${ARGN})
    set(missing "")
    foreach(room IN LISTS ARG_USES)
        troupe_add_rooms(${room})
        if(NOT missing AND NOT TARGET troupe_${room})
            set(missing "the room ${room}")
        endif()
    endforeach()
    foreach(package IN LISTS ARG_PRIVATE)
        if(NOT missing)
            troupe_find_package(${package} missing)
        endif()
    endforeach()
    set(${variable} "${missing}" PARENT_SCOPE)
endfunction()

# troupe_needs_all([USES rooms...] [PRIVATE packages...])
# Leaves the caller's folder out unless all of them can be had. Like the next, it is a macro so that it leaves its caller.
macro(troupe_needs_all)
    troupe_find_missing(troupe_missing ${ARGN})
    if(troupe_missing)
        troupe_leave_out("${troupe_missing}")
        return()
    endif()
endmacro()

# The same, for something that is not linked: `variable` must be true.
macro(troupe_needs variable what)
    if(NOT ${variable})
        troupe_leave_out("${what}")
        return()
    endif()
endmacro()

# Compiles `headers` once, under the name `owner`, for targets to reuse.
function(troupe_precompile owner)
    cmake_parse_arguments(ARG "" "" "HEADERS;USES" ${ARGN})
    if(NOT TARGET ${owner})
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${owner}.cpp CONTENT "")
        add_library(${owner} OBJECT ${PROJECT_BINARY_DIR}/${owner}.cpp)
        target_link_libraries(${owner} PRIVATE ${ARG_USES})
        target_precompile_headers(${owner} PRIVATE ${ARG_HEADERS})
    endif()
endfunction()

# Gives `target` the precompiled `headers`, which are compiled once under the name `owner`.
function(troupe_share_precompiled target owner)
    troupe_precompile(${owner} ${ARGN})
    target_precompile_headers(${target} REUSE_FROM ${owner})
endfunction()

# Compiles the target's sources `count` at a time. Most of an object file is the standard library's inline code, which a
# joined source compiles once.
function(troupe_join_sources target count)
    if(TROUPE_JOIN_SOURCES)
        set(count 0)
    elseif(count LESS 2)
        return()
    endif()
    # Relative paths let checkouts share their results in ccache.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${count} UNITY_BUILD_RELOCATABLE ON)
    # Either warning takes one file's private names to be visible in the next.
    target_compile_options(${target} PRIVATE $<IF:$<CXX_COMPILER_ID:GNU>,-Wno-subobject-linkage,-Wno-shadow>)
endfunction()

# troupe_room(name [USES rooms...] [PRIVATE packages...] [HEADERS public headers...])
# Makes troupe::name from every .cpp in the folder. Headers that are not listed are internal. Packages are named by their
# targets, and packages.cmake finds them. If one of them or of the rooms is missing, the rest of the folder is left out.
macro(troupe_room name)
    troupe_precompile(troupe_precompiled HEADERS ${TROUPE_COMMON_HEADERS})
    troupe_needs_all(${ARGN})
    troupe_make_room(${name} ${ARGN})
endmacro()

function(troupe_make_room name)
    cmake_parse_arguments(ARG "" "" "USES;PRIVATE;HEADERS" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(troupe_${name} STATIC ${sources})
    add_library(troupe::${name} ALIAS troupe_${name})
    list(TRANSFORM ARG_USES PREPEND troupe::)
    target_link_libraries(troupe_${name} PUBLIC ${ARG_USES})
    foreach(package IN LISTS ARG_PRIVATE)
        troupe_is_header_only(header_only ${package})
        if(header_only)
            set(package $<BUILD_INTERFACE:${package}>)
        endif()
        target_link_libraries(troupe_${name} PRIVATE ${package})
    endforeach()
    set_target_properties(troupe_${name} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY TROUPE_ROOMS ${name})
    target_compile_features(troupe_${name} PUBLIC cxx_std_23)
    target_include_directories(troupe_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
    if(ARG_HEADERS)
        target_sources(troupe_${name} PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}/src FILES ${ARG_HEADERS})
    endif()
    troupe_join_sources(troupe_${name} ${TROUPE_JOIN})
    target_precompile_headers(troupe_${name} REUSE_FROM troupe_precompiled)
endfunction()

# The first line of a room that can be left out, with -DTROUPE_WITH_<NAME>=OFF. A macro, so that it leaves its caller.
macro(troupe_optional_room name)
    set_property(GLOBAL APPEND PROPERTY TROUPE_OPTIONAL_ROOMS ${name})
    string(TOUPPER ${name} troupe_option)
    option(TROUPE_WITH_${troupe_option} "Build the room ${name}" ON)
    if(NOT TROUPE_WITH_${troupe_option})
        return()
    endif()
endmacro()

# troupe_use_if_built(target ROOMS rooms... SOURCES files...)
# Links those of the rooms that are built, and defines TROUPE_HAS_<ROOM> as 1 or 0 in those sources alone.
function(troupe_use_if_built target)
    cmake_parse_arguments(ARG "" "" "ROOMS;SOURCES" ${ARGN})
    foreach(room IN LISTS ARG_ROOMS)
        string(TOUPPER ${room} upper)
        troupe_add_rooms(${room})
        if(TARGET troupe_${room})
            target_link_libraries(${target} PUBLIC troupe::${room})
        endif()
        set_property(SOURCE ${ARG_SOURCES} APPEND PROPERTY COMPILE_DEFINITIONS
            TROUPE_HAS_${upper}=$<TARGET_EXISTS:troupe_${room}>)
    endforeach()
endfunction()

# troupe_tests(name [USES rooms...] [PRIVATE packages...])
# Makes the program name_tests from every .cpp in the folder, unless a room that it uses is left out. Its tests carry the
# ctest label `name`.
function(troupe_tests name)
    cmake_parse_arguments(ARG "" "" "USES;PRIVATE" ${ARGN})
    foreach(room IN LISTS ARG_USES)
        if(NOT TARGET troupe_${room})
            return()
        endif()
    endforeach()
    find_package(GTest REQUIRED)
    include(GoogleTest)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    list(TRANSFORM ARG_USES PREPEND troupe::)
    target_link_libraries(${name}_tests PRIVATE ${ARG_USES} ${ARG_PRIVATE} GTest::gmock GTest::gtest_main)
    target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    if(TROUPE_SANITIZE MATCHES address)
        target_link_libraries(${name}_tests PRIVATE troupe_leak_check)
    endif()
    # Optimising a test's own code triples its build time and speeds up nothing that matters.
    target_compile_options(${name}_tests PRIVATE -O0)
    troupe_join_sources(${name}_tests ${TROUPE_TEST_JOIN})
    troupe_share_precompiled(${name}_tests troupe_test_precompiled
        HEADERS ${TROUPE_COMMON_HEADERS} <gmock/gmock.h> <gtest/gtest.h> USES GTest::gmock)
    target_compile_options(troupe_test_precompiled PRIVATE -O0)
    # Tests name their data files from the root of the repository.
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()

# Defines TROUPE_ROOMS_LEFT_OUT in those sources, as a string: empty, or such as "/physics//audio/".
function(troupe_name_rooms_left_out)
    get_property(rooms GLOBAL PROPERTY TROUPE_OPTIONAL_ROOMS)
    set(names "")
    foreach(room IN LISTS rooms)
        if(NOT TARGET troupe_${room})
            string(APPEND names "/${room}/")
        endif()
    endforeach()
    set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_DEFINITIONS TROUPE_ROOMS_LEFT_OUT="${names}")
endfunction()
