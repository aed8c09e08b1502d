troupe_room(api USES base vm reflect world script HEADERS base_api.hpp)
