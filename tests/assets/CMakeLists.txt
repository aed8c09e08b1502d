troupe_tests(assets USES assets)
