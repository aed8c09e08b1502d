troupe_needs_all(USES cli)

add_executable(troupe main.cpp)
target_link_libraries(troupe PRIVATE troupe::cli)
troupe_stage_player(troupe troupe_game)
