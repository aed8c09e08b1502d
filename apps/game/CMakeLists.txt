troupe_needs_all(USES launcher)

add_executable(troupe_game main.cpp)
target_link_libraries(troupe_game PRIVATE troupe::launcher)
# It runs only as an exported game.
set_target_properties(troupe_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
