troupe_optional_room(animation)

troupe_room(animation
    USES base ron reflect world assets script
    HEADERS animation_module.hpp animator.hpp)
