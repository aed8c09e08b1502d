troupe_needs_all(USES player tester differ PRIVATE CLI11::CLI11 PkgConfig::libedit)

add_executable(troupe eval.cpp main.cpp repl.cpp repl_terminal.cpp signals.cpp)
target_link_libraries(troupe PRIVATE troupe::player troupe::tester troupe::differ troupe::rhai CLI11::CLI11 PkgConfig::libedit)
troupe_use_if_built(troupe ROOMS control editor SOURCES main.cpp)
target_compile_definitions(troupe PRIVATE TROUPE_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to optimise, and runs once.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
