troupe_room(tester USES player test_api)
