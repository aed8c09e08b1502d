troupe_tests(player USES player)
