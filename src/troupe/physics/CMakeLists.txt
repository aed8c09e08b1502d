troupe_optional_room(physics)

# Double precision: in single, a distance to a large floor is off by more than the gap that a controller keeps.
pkg_check_modules(bullet QUIET IMPORTED_TARGET GLOBAL bullet-float64)
troupe_needs(bullet_FOUND "Bullet in double precision (bullet-float64)")

troupe_room(physics
    USES base reflect world assets script colliders
    PRIVATE PkgConfig::bullet
    HEADERS physics_module.hpp read_states.hpp)
