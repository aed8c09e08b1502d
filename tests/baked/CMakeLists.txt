troupe_tests(baked USES baked)
