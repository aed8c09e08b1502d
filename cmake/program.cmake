# The whole program, with a game's own modules linked in.

include(${CMAKE_CURRENT_LIST_DIR}/bundle.cmake)

# Whenever `program` is built, puts `game` and its libraries where the program's `export` looks for them.
function(troupe_stage_player program game)
    troupe_bundle(${program}_kit PROGRAM ${game} AS game
        DESTINATION ${PROJECT_BINARY_DIR}/share/${program}/player/linux EXCEPT editor-fonts.txt lucide.txt)
    add_dependencies(${program} ${program}_kit)
endfunction()

# troupe_add_program(name [SOURCES files...] [LIBRARIES targets...])
# Makes `bin/name` in the project's build folder, with every command of `troupe`, and in `share/name` the player that it
# exports. One of the sources or libraries defines `void setup(troupe::App&)`, which both call for each world.
function(troupe_add_program name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
    if(ARG_UNPARSED_ARGUMENTS OR NOT (ARG_SOURCES OR ARG_LIBRARIES))
        message(FATAL_ERROR "usage: troupe_add_program(name [SOURCES files...] [LIBRARIES targets...])")
    elseif(NOT TARGET troupe::cli)
        message(FATAL_ERROR "troupe_add_program needs troupe::cli, which this build of Troupe has left out")
    endif()

    set(own ${ARG_LIBRARIES})
    if(ARG_SOURCES)
        add_library(${name}_setup OBJECT ${ARG_SOURCES})
        target_link_libraries(${name}_setup PUBLIC troupe::player ${ARG_LIBRARIES})
        set(own ${name}_setup)
    endif()

    set(mains ${CMAKE_CURRENT_BINARY_DIR}/${name}.mains)
    file(CONFIGURE OUTPUT ${mains}/program.cpp @ONLY CONTENT [[
#include "troupe/cli/program_main.hpp"
void setup(troupe::App& app);
int main(int argc, char** argv) { return troupe::program_main(argc, argv, {.name = "@name@", .setup = setup}); }
]])
    file(CONFIGURE OUTPUT ${mains}/game.cpp CONTENT [[
#include "troupe/launcher/game_main.hpp"
void setup(troupe::App& app);
int main(int argc, char** argv) { return troupe::game_main(argc, argv, setup); }
]])
    add_executable(${name} ${mains}/program.cpp)
    add_executable(${name}_game ${mains}/game.cpp)
    target_link_libraries(${name} PRIVATE ${own} troupe::cli)
    target_link_libraries(${name}_game PRIVATE ${own} troupe::launcher)
    # Given an expression, a generator of several configurations adds no folder of its own.
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
    set_target_properties(${name}_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${mains})
    troupe_stage_player(${name} ${name}_game)
endfunction()
