# The example games, and the tutorial's, through the program. Between them they use nearly every room.
foreach(room IN ITEMS audio backend_graph backend_lua importers navigation objects physics)
    if(NOT TARGET troupe_${room})
        return()
    endif()
endforeach()

# Runs `troupe` with the further arguments, and expects output that matches `pattern` and names no error.
function(troupe_example_test name pattern)
    add_test(NAME Examples.${name} COMMAND troupe ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/examples)
    set_tests_properties(Examples.${name} PROPERTIES LABELS examples TIMEOUT 300
        PASS_REGULAR_EXPRESSION "${pattern}" FAIL_REGULAR_EXPRESSION "error:;warning:")
endfunction()

file(GLOB projects CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/examples/*/project.ron)
foreach(project IN LISTS projects)
    cmake_path(GET project PARENT_PATH name)
    troupe_example_test(${name}.ChecksClean "^0 errors and 0 warnings" check ${name})
    troupe_example_test(${name}.PassesItsTests "[1-9][0-9]* tests? passed and 0 failed" test ${name})
endforeach()

troupe_example_test(coin_run.TheRecordingWins "You win! 20 of 20 coins.* and 0 errors"
    run coin_run --headless --input coin_run/tests/win.json)
troupe_example_test(swarm.StaysInLanes "star.rhai +100,000 instances +[0-9.]+ ms  batched" run swarm --headless --frames 10)
