troupe_room(world
    USES base ron reflect
    PRIVATE EnTT::EnTT PkgConfig::xxhash
    HEADERS action.hpp app.hpp borrowed_registry.hpp camera.hpp component_store.hpp components.hpp handle.hpp health.hpp
            input.hpp input_names.hpp lights.hpp overlay.hpp prefab.hpp scene.hpp view_effects.hpp)

# A host's registry is handed to code that is already compiled, so the two must agree on its layout.
if(PROJECT_IS_TOP_LEVEL)
    find_package(EnTT QUIET)
endif()
if(EnTT_VERSION MATCHES "^([0-9]+)\\.([0-9]+)")
    math(EXPR version "${CMAKE_MATCH_1} * 100 + ${CMAKE_MATCH_2}")
    target_compile_definitions(troupe_world INTERFACE $<INSTALL_INTERFACE:TROUPE_ENTT_VERSION=${version}>)
endif()
