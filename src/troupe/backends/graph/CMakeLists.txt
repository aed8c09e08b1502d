troupe_room(backend_graph USES base ron vm graph world script HEADERS graph_module.hpp)
