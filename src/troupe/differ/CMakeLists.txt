troupe_room(differ USES player HEADERS diff_games.hpp)
