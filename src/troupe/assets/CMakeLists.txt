troupe_room(assets
    USES base reflect ron
    HEADERS asset_codec.hpp asset_database.hpp asset_handle.hpp asset_ref.hpp asset_server.hpp)
