find_package(nlohmann_json REQUIRED)

add_executable(troupe_bench main.cpp process.cpp table.cpp)
target_link_libraries(troupe_bench PRIVATE nlohmann_json::nlohmann_json)

# A program of its own: a child's peak memory starts from its parent's, so the driver must stay small.
add_executable(troupe_bench_native peers/native.cpp)
target_link_libraries(troupe_bench_native PRIVATE troupe::base)

add_executable(troupe_bench_lua peers/lua_host.cpp)
target_link_libraries(troupe_bench_lua PRIVATE troupe::base troupe::lua)
