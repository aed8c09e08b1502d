add_executable(graph_embedding main.cpp)
target_link_libraries(graph_embedding PRIVATE troupe::graph)

if(TROUPE_BUILD_TESTS)
    add_test(NAME Examples.GraphEmbedding
        COMMAND ${CMAKE_COMMAND} -D PROGRAM=$<TARGET_FILE:graph_embedding> -D SOURCE=${CMAKE_CURRENT_SOURCE_DIR}/main.cpp
            -P ${PROJECT_SOURCE_DIR}/tests/docs/prints_its_comments.cmake)
    set_tests_properties(Examples.GraphEmbedding PROPERTIES LABELS examples TIMEOUT 60)
endif()
