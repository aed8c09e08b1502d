troupe_tests(docs USES api backend_lua backend_rhai)

add_test(NAME EmbeddingPage.TheHostProjectConfigures
    COMMAND ${CMAKE_COMMAND} -D TROUPE=${PROJECT_SOURCE_DIR} -D FOLDER=${CMAKE_CURRENT_BINARY_DIR}/host
        -D GENERATOR=${CMAKE_GENERATOR} -D COMPILER=${CMAKE_CXX_COMPILER}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/configure_host.cmake)
set_tests_properties(EmbeddingPage.TheHostProjectConfigures PROPERTIES LABELS examples TIMEOUT 300)
