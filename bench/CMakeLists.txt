find_package(nlohmann_json REQUIRED)

# A section that is named after a room which is left out is left out too.
file(GLOB sections CONFIGURE_DEPENDS sections/*.cpp)
add_executable(troupe_bench driver.cpp main.cpp process.cpp table.cpp)
set(listed "")
foreach(section IN LISTS sections)
    cmake_path(GET section STEM name)
    if(TARGET troupe_${name} OR NOT EXISTS ${PROJECT_SOURCE_DIR}/src/troupe/${name})
        target_sources(troupe_bench PRIVATE ${section})
        string(APPEND listed "TROUPE_SECTION(${name})\n")
    endif()
endforeach()
file(CONFIGURE OUTPUT sections.def CONTENT "${listed}")
target_include_directories(troupe_bench PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
# The driver only starts programs and reads their reports.
target_compile_options(troupe_bench PRIVATE -O0)
target_link_libraries(troupe_bench PRIVATE nlohmann_json::nlohmann_json)

# A program of its own: a child's peak memory starts from its parent's, so the driver must stay small.
add_executable(troupe_bench_native peers/native.cpp)
target_link_libraries(troupe_bench_native PRIVATE troupe::base)

add_executable(troupe_bench_lua peers/lua_host.cpp)
target_link_libraries(troupe_bench_lua PRIVATE troupe::base troupe::lua)

# peers/bare_NAME.cpp is the program troupe_bench_NAME, which does with a bare library what the room NAME does.
file(GLOB bare_peers CONFIGURE_DEPENDS peers/bare_*.cpp)
if(NOT TARGET troupe_platform)
    list(FILTER bare_peers EXCLUDE REGEX "bare_render")
endif()
foreach(peer IN LISTS bare_peers)
    string(REGEX REPLACE ".*/bare_(.*)\\.cpp$" "\\1" name ${peer})
    if(TARGET troupe_${name})
        add_executable(troupe_bench_${name} ${peer})
        get_target_property(libraries troupe_${name} LINK_LIBRARIES)
        target_link_libraries(troupe_bench_${name} PRIVATE troupe_${name} ${libraries})
        add_dependencies(troupe_bench troupe_bench_${name})
    endif()
endforeach()
if(TARGET troupe_bench_render)
    target_link_libraries(troupe_bench_render PRIVATE troupe::platform)
endif()
