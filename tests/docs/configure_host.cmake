# Configures the CMake project that docs/embedding.md shows, in FOLDER. Building it would compile Troupe a second time.

file(READ ${TROUPE}/docs/embedding.md page)
string(REGEX MATCH "```cmake\n([^`]+)```" block "${page}")
file(REMOVE_RECURSE ${FOLDER})
file(WRITE ${FOLDER}/CMakeLists.txt "${CMAKE_MATCH_1}")
file(COPY_FILE ${TROUPE}/examples/embedding/minimal.cpp ${FOLDER}/main.cpp)
file(CREATE_LINK ${TROUPE} ${FOLDER}/troupe SYMBOLIC)
execute_process(COMMAND ${CMAKE_COMMAND} -S ${FOLDER} -B ${FOLDER}/build -G ${GENERATOR}
    -D CMAKE_CXX_COMPILER=${COMPILER} RESULT_VARIABLE status)
# The link leads back up to the checkout, which would send other tools round in circles.
file(REMOVE ${FOLDER}/troupe)
if(NOT status EQUAL 0)
    message(FATAL_ERROR "The project does not configure")
endif()
