troupe_room(tester USES player test_api HEADERS run_tests.hpp)
