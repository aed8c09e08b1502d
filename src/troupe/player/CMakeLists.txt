troupe_room(player
    USES base ron reflect rhai world assets script watch api backend_rhai
    HEADERS commands.hpp)
