troupe_optional_room(navigation)

troupe_room(navigation
    USES base reflect world assets script colliders
    PRIVATE troupe_recast
    HEADERS components.hpp navigation_module.hpp)
