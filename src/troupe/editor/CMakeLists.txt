troupe_optional_room(editor)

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

troupe_room(editor
    USES base ron reflect graph world assets script watch colliders api backend_graph render platform player control
    PRIVATE troupe_imgui PkgConfig::epoxy PkgConfig::utf8proc PkgConfig::vterm glm::glm-header-only)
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
