troupe_room(launcher USES player PRIVATE CLI11::CLI11 HEADERS game_main.hpp)
# CLI11 is slow to optimise, and runs once.
set_source_files_properties(command.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
set_property(SOURCE command.cpp APPEND PROPERTY COMPILE_DEFINITIONS TROUPE_VERSION="${PROJECT_VERSION}")
