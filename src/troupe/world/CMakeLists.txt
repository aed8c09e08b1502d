troupe_room(world
    USES base ron reflect
    PRIVATE EnTT::EnTT PkgConfig::xxhash
    HEADERS action.hpp app.hpp borrowed_registry.hpp camera.hpp component_store.hpp components.hpp handle.hpp health.hpp
            input.hpp input_names.hpp lights.hpp overlay.hpp prefab.hpp scene.hpp view_effects.hpp)
