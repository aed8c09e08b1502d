troupe_optional_room(physics)

# Bullet is in double precision: in single, a distance to a large floor is off by more than a controller's gap.
troupe_room(physics
    USES base reflect world assets script colliders
    PRIVATE PkgConfig::bullet
    HEADERS physics_module.hpp read_states.hpp)
