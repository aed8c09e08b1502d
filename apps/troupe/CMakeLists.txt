find_package(CLI11 REQUIRED)

add_executable(troupe main.cpp signals.cpp)
target_link_libraries(troupe PRIVATE troupe::player CLI11::CLI11)
target_compile_definitions(troupe PRIVATE TROUPE_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to optimise, and runs once.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
