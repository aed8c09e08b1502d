troupe_room(assets
    USES base
    HEADERS asset_database.hpp asset_handle.hpp asset_ref.hpp asset_server.hpp)
