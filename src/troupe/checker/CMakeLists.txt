troupe_room(checker USES player rhai graph backend_lua test_api HEADERS check_path.hpp)
