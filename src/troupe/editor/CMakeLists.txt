troupe_optional_room(editor)

if(TARGET troupe_platform AND TARGET troupe_render)
    set(can_draw TRUE)
endif()
troupe_needs(can_draw "the rooms platform and render")
if(TARGET troupe_control)
    set(can_be_controlled TRUE)
endif()
troupe_needs(can_be_controlled "the room control")

# Not ImGui's own CMake package, which wants Vulkan and puts SDL2 ahead of SDL3.
find_library(IMGUI_LIBRARY imgui)
find_path(IMGUI_INCLUDE_DIR imgui_impl_opengl3.h)
troupe_needs(IMGUI_LIBRARY "Dear ImGui")
troupe_needs(IMGUI_INCLUDE_DIR "Dear ImGui")
add_library(troupe_imgui INTERFACE)
target_include_directories(troupe_imgui SYSTEM INTERFACE ${IMGUI_INCLUDE_DIR})
target_link_libraries(troupe_imgui INTERFACE SDL3::SDL3 ${IMGUI_LIBRARY})
target_compile_definitions(troupe_imgui INTERFACE IMGUI_DEFINE_MATH_OPERATORS)

troupe_find_font(TROUPE_REGULAR_FONT Ubuntu-R.ttf)
troupe_find_font(TROUPE_STRONG_FONT Ubuntu-M.ttf)
troupe_find_font(TROUPE_MONO_FONT SourceCodePro-Regular.ttf)
troupe_find_font(TROUPE_MONO_BOLD_FONT SourceCodePro-Bold.ttf)
troupe_needs(TROUPE_REGULAR_FONT "the Ubuntu font")
troupe_needs(TROUPE_STRONG_FONT "the Ubuntu font")
troupe_needs(TROUPE_MONO_FONT "the font Source Code Pro")
troupe_needs(TROUPE_MONO_BOLD_FONT "the font Source Code Pro")
find_path(icons font/lucide.ttf NO_CACHE NO_DEFAULT_PATH
    PATHS $ENV{TROUPE_NODE_MODULES}/lucide-static ${TROUPE_ICONS_DIR} ${PROJECT_SOURCE_DIR}/node_modules/lucide-static)
troupe_needs(icons "the npm package lucide-static")
set(TROUPE_ICONS_DIR ${icons} CACHE PATH "The npm package lucide-static" FORCE)

pkg_check_modules(vterm IMPORTED_TARGET vterm>=0.3)
troupe_needs(vterm_FOUND libvterm)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

troupe_room(editor
    USES base ron reflect graph world assets script watch colliders api backend_graph render platform player control
    PRIVATE troupe_imgui PkgConfig::epoxy PkgConfig::utf8proc PkgConfig::vterm glm::glm-header-only
    HEADERS edit_project.hpp)
troupe_use_if_built(troupe_editor ROOMS objects SOURCES inspector/object_section.cpp profiler/game_stats.cpp)
troupe_use_if_built(troupe_editor ROOMS navigation SOURCES viewport/guides/navmesh_guides.cpp)
troupe_use_if_built(troupe_editor ROOMS objects audio SOURCES model/play/worlds.cpp)

troupe_embed(troupe_editor troupe_regular_font ${TROUPE_REGULAR_FONT})
troupe_embed(troupe_editor troupe_strong_font ${TROUPE_STRONG_FONT})
troupe_embed(troupe_editor troupe_mono_font ${TROUPE_MONO_FONT})
troupe_embed(troupe_editor troupe_mono_bold_font ${TROUPE_MONO_BOLD_FONT})
troupe_embed(troupe_editor troupe_icon_font ${icons}/font/lucide.ttf)
configure_file(${icons}/LICENSE ${PROJECT_BINARY_DIR}/bin/licenses/lucide.txt COPYONLY)
configure_file(ui/font_notice.txt ${PROJECT_BINARY_DIR}/bin/licenses/editor-fonts.txt COPYONLY)
