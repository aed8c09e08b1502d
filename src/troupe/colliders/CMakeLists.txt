troupe_room(colliders
    USES base reflect world assets
    HEADERS collider.hpp collider_module.hpp rigid_body.hpp)
