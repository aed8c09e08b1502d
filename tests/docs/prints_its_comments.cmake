# Checks that PROGRAM prints the comments that end the `std::cout` lines of SOURCE, and nothing else.

file(STRINGS ${SOURCE} lines REGEX "std::cout .* // ")
list(TRANSFORM lines REPLACE "^.* // (.*)$" "\\1\n")
list(JOIN lines "" expected)
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE printed ERROR_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
if(NOT printed STREQUAL expected)
    message(FATAL_ERROR "It printed:\n${printed}but its comments say:\n${expected}")
endif()
