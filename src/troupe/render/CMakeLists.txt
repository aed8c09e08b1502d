troupe_optional_room(render)

find_path(TRUETYPE_INCLUDE_DIR imstb_truetype.h PATH_SUFFIXES imgui)
troupe_needs(TRUETYPE_INCLUDE_DIR "Dear ImGui's imstb_truetype.h")
troupe_find_font(TROUPE_GAME_FONT Ubuntu-M.ttf)
troupe_needs(TROUPE_GAME_FONT "the Ubuntu fonts")

troupe_room(render
    USES base world assets
    PRIVATE PkgConfig::epoxy glm::glm-header-only
    HEADERS canvas.hpp gpu.hpp renderer.hpp scene_query.hpp view.hpp)

# The glyphs are baked by the build, so that a game links no font library and needs no file beside it.
add_executable(troupe_bake_font ${PROJECT_SOURCE_DIR}/tools/bake_font.cpp)
target_include_directories(troupe_bake_font PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(troupe_bake_font SYSTEM PRIVATE ${TRUETYPE_INCLUDE_DIR})
set_target_properties(troupe_bake_font PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
# It does arithmetic for seconds, which sanitizers and no optimising would make a minute.
target_compile_options(troupe_bake_font PRIVATE -O2 -fno-sanitize=all)

set(atlas ${CMAKE_CURRENT_BINARY_DIR}/font.atlas)
add_custom_command(OUTPUT ${atlas}
    COMMAND troupe_bake_font ${atlas} ${TROUPE_GAME_FONT}
    DEPENDS troupe_bake_font ${TROUPE_GAME_FONT}
    VERBATIM)
troupe_embed(troupe_render troupe_font_atlas ${atlas})
configure_file(text/font_notice.txt ${PROJECT_BINARY_DIR}/bin/licenses/ubuntu-font.txt COPYONLY)
