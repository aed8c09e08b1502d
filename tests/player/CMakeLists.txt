troupe_tests(player USES player)
troupe_name_rooms_left_out(commands_test.cpp)
