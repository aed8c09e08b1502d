add_executable(embedding_minimal minimal.cpp)
target_link_libraries(embedding_minimal PRIVATE troupe::api troupe::backend_rhai)

add_executable(embedding_tour tour.cpp)
target_link_libraries(embedding_tour PRIVATE troupe::api troupe::backend_rhai)
# It runs for an instant.
target_compile_options(embedding_tour PRIVATE -O0)

if(TROUPE_BUILD_TESTS)
    # Each program must print what the comments after its `std::cout` lines say.
    foreach(name minimal tour)
        add_test(NAME Examples.Embedding.${name}
            COMMAND ${CMAKE_COMMAND} -D PROGRAM=$<TARGET_FILE:embedding_${name}> -D SOURCE=${name}.cpp
                -P ${PROJECT_SOURCE_DIR}/tests/docs/prints_its_comments.cmake
            WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
        set_tests_properties(Examples.Embedding.${name} PROPERTIES LABELS examples TIMEOUT 60)
    endforeach()
endif()
