troupe_room(test_api USES base ron vm world script api backend_lua PRIVATE troupe::lua)
