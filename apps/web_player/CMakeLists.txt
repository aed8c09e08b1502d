# The native side of the web player. wasm/ is the project that Emscripten builds, and ./dev web drives both.

troupe_needs_all(USES player baked render PRIVATE PkgConfig::utf8proc)

add_executable(troupe_write_unicode_tables EXCLUDE_FROM_ALL compat/write_unicode_tables.cpp)
target_link_libraries(troupe_write_unicode_tables PRIVATE PkgConfig::utf8proc)
set_target_properties(troupe_write_unicode_tables PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT unicode_tables.cpp
    COMMAND troupe_write_unicode_tables unicode_tables.cpp
    DEPENDS troupe_write_unicode_tables
    VERBATIM)
# What only a native program can make. The font's atlas comes with `render`.
add_custom_target(troupe_web_inputs DEPENDS unicode_tables.cpp)
add_dependencies(troupe_web_inputs troupe_render)

# Never built. These sources use no header of Emscripten's, so this lets clang-tidy and editors read them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(troupe_web_sources OBJECT EXCLUDE_FROM_ALL ${sources} compat/utf8proc.cpp no_setup/setup.cpp)
target_link_libraries(troupe_web_sources PRIVATE troupe::player PkgConfig::utf8proc)
