troupe_needs_all(USES launcher)

add_executable(troupe_game main.cpp)
target_link_libraries(troupe_game PRIVATE troupe::launcher)
